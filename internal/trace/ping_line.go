package trace

import (
	"cmp"
	"net/netip"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"
)

// lineKind is what a line of ping's output is, going by its shape.
type lineKind uint8

const (
	otherLine lineKind = iota
	unixTitle
	// heading ends in a colon. Windows starts a run with one, and its statistics too.
	heading
	reply
	// numberedFailure names a probe and has no round trip, as "no answer yet" does.
	numberedFailure
	// sentence is all that Windows says of a lost probe.
	sentence
	// totals has the numbers sent and received, and extremes is Windows's last line.
	totals
	extremes
)

const unnumbered = -1

type pingLine struct {
	kind      lineKind
	text      string
	number    int
	roundTrip time.Duration
	// counter is the word for the number, if that is known by its place before the TTL. Only fping names a host.
	counter, host string
	summary
}

// summary is what ping says of a run when it ends. Only Linux gives the time elapsed.
type summary struct {
	sent, received int
	elapsed        time.Duration
}

// pair is a number after = or <, as in time=12.5 ms. Its unit is 0 unless it is a time.
type pair struct {
	key, value string
	unit       time.Duration
}

// classify is told the word that the log's replies have had for their numbers.
func classify(text, counter string) pingLine {
	line := pingLine{text: text, number: unnumbered}
	// fping writes "host : [7], 64 bytes, 40.0 ms (41.2 avg, 0% loss)".
	if host, rest, found := strings.Cut(text, " : ["); found && strings.HasPrefix(rest[len(leadingDigits(rest)):], "], ") {
		line.kind, line.number, line.host = numberedFailure, wholeNumber(rest), lastWord(host)
		if trip, _, answered := strings.Cut(rest, " ms"); answered {
			line.kind, line.roundTrip = reply, amount(lastWord(trip), time.Millisecond)
		}
		return line
	}
	var last, beforeTTL pair
	count, hasTTL := 0, false
	for i := range len(text) {
		if text[i] != '=' && text[i] != '<' {
			continue
		}
		key, rest := lastWord(text[:i]), strings.TrimLeft(text[i+1:], " \t")
		switch value := leadingNumber(rest); {
		case value == "":
		case strings.HasSuffix(key, "seq") || key == counter:
			line.number = wholeNumber(value)
		case strings.EqualFold(key, "ttl") || key == "hlim":
			hasTTL, beforeTTL = true, last
		case text[i] == '<': // Below 1 is taken for half of it. Spanish Windows cuts the unit short.
			last, count = pair{key, value, time.Millisecond / 2}, count+1
		default:
			last, count = pair{key, value, unitAfter(rest[len(value):])}, count+1
		}
	}
	// Windows shows no TTL for IPv6.
	if last.unit != 0 && (line.number != unnumbered || hasTTL || count < 3 && strings.Contains(addressIn(text), ":")) {
		line.kind, line.roundTrip = reply, amount(last.value, last.unit)
		if line.number == unnumbered && beforeTTL != last {
			line.number, line.counter = wholeNumber(beforeTTL.value), beforeTTL.key
		}
		return line
	}
	if _, after, found := strings.Cut(text, "icmp_seq "); found {
		line.number = wholeNumber(after)
	}
	switch {
	case line.number != unnumbered:
		line.kind = numberedFailure
	case count >= 3 && last.unit != 0:
		line.kind = extremes
	case (count >= 3 || strings.Contains(text, "%")) && line.readTotals(text):
		line.kind = totals
	case strings.HasSuffix(text, ":") || strings.HasSuffix(text, "："):
		line.kind = heading
	case strings.Contains(text, "PING") && title.MatchString(text):
		line.kind = unixTitle
	case strings.Contains(text, ">") || strings.HasPrefix(text, "#"): // A prompt or a comment.
	case strings.HasSuffix(text, ".") || strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }):
		line.kind = sentence // A script other than Latin may have another full stop.
	}
	return line
}

var (
	// title is "PING host (address) 56 bytes", and not Windows's "PING: transmit failed".
	title = regexp.MustCompile(`PING(?:6|\(| [^:]).*[(:].*\d`)
	// Windows's totals are "sent = 20, received = 19, lost = 1", and fping's are "= 20/19/5%".
	pairedTotals = regexp.MustCompile(`= ?(\d+)(?:\D+= ?(\d+)\D+= ?(\d+)|/(\d+)/\d+%)`)
	// Others' are "20 sent, 19 received, +1 duplicates, 5% loss, time 19125ms", with each word on either side.
	listedTotals = regexp.MustCompile(`(?:[^\d,] (\d+)|(\d+) [^\d,]+), (?:[^\d,]+ (\d+)[^\d,]*|(\d+) [^\d,]+), .*%(?:[^,]*, \D*(\d+) ?(?:ms|[^[:ascii:]]))?`)
)

func (s *summary) readTotals(text string) bool {
	if m := pairedTotals.FindStringSubmatch(text); m != nil {
		s.sent, s.received = wholeNumber(m[1]), wholeNumber(m[2]+m[4])
		return m[3] == "" || s.sent == s.received+wholeNumber(m[3])
	}
	m := listedTotals.FindStringSubmatch(text)
	if m != nil {
		*s = summary{wholeNumber(m[1] + m[2]), wholeNumber(m[3] + m[4]), amount(m[5], time.Millisecond)}
	}
	return m != nil
}

// unitAfter takes a word of another script for "ms" translated, unless it is the name in a further pair.
func unitAfter(text string) time.Duration {
	word, _, _ := strings.Cut(strings.TrimLeft(text, " \t"), " ")
	if word != "" && !strings.ContainsAny(word, "=<") && (strings.HasPrefix(word, "ms") || word[0] >= utf8.RuneSelf) {
		return cmp.Or(unitOf(word), time.Millisecond)
	}
	return unitOf(word)
}

func lastWord(text string) string {
	text = strings.TrimRight(text, " \t")
	return text[strings.LastIndexAny(text, " \t,:")+1:]
}

// addressIn returns the first address, or that after the arrow of "source --> target".
func addressIn(text string) string {
	for word := range strings.FieldsFuncSeq(text[strings.LastIndexByte(text, '>')+1:], func(r rune) bool { return !strings.ContainsRune(digits+"abcdef.:", r) }) {
		if address, err := netip.ParseAddr(strings.TrimSuffix(word, ":")); err == nil {
			return address.String()
		}
	}
	return ""
}

// repeated reports whether ping has marked the reply as a duplicate.
func (l pingLine) repeated() bool { return strings.Contains(l.text, "!)") }

package trace

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// lineKind is what a line of ping's output is, going by its shape.
type lineKind uint8

const (
	otherLine lineKind = iota
	// unixTitle is "PING host ...".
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
	number    int
	roundTrip time.Duration
	// repeated is a reply that ping has marked as a duplicate.
	repeated bool
	// fromZero is a title in the style of BSD and BusyBox, which count from 0.
	fromZero bool
	summary
}

// summary is what ping says of a run when it ends. Only Linux gives the time elapsed.
type summary struct {
	sent, received int
	elapsed        time.Duration
}

// pair is a number after = or <, as in time=12.5 ms.
type pair struct {
	value   string
	below   bool
	hasUnit bool
}

func classify(text string) pingLine {
	line := pingLine{number: unnumbered}
	var pairs [3]pair // The last three.
	count, hasTTL := 0, false
	for i := range len(text) {
		if text[i] != '=' && text[i] != '<' {
			continue
		}
		key, rest := trimSpaces(text[:i]), trimSpaces(text[i+1:])
		switch value := leadingNumber(rest); {
		case value == "":
		case strings.HasSuffix(key, "seq") || strings.HasSuffix(key, "icmp_req"):
			line.number = wholeNumber(value)
			count = 0 // Those before it are a logger's.
		case strings.HasSuffix(key, "ttl") || strings.HasSuffix(key, "TTL") || strings.HasSuffix(key, "hlim"):
			hasTTL = true
		default:
			unit := trimSpaces(rest[len(value):])
			pairs[0], pairs[1], pairs[2] = pairs[1], pairs[2], pair{value, text[i] == '<', startsWithUnit(unit)}
			count++
		}
	}
	last := pairs[2]
	// Windows shows no TTL for IPv6, whose addresses have colons of their own.
	if count > 0 && last.hasUnit && (line.number != unnumbered || hasTTL || count < 3 && strings.Count(text, ":") > 2) {
		line.kind, line.repeated = reply, strings.Contains(text, "!)")
		milliseconds, _ := strconv.ParseFloat(strings.Replace(last.value, ",", ".", 1), 64)
		if line.roundTrip = scale(milliseconds, time.Millisecond); last.below {
			line.roundTrip /= 2
		}
		return line
	}
	if _, after, found := strings.Cut(text, "icmp_seq "); found {
		line.number = wholeNumber(leadingNumber(after))
	}
	title := strings.Index(text, "PING")
	switch {
	case line.number != unnumbered:
		line.kind = numberedFailure
	case count >= 3 && last.hasUnit && pairs[0].hasUnit:
		line.kind = extremes
	case count >= 3 && wholeNumber(pairs[0].value) == wholeNumber(pairs[1].value)+wholeNumber(last.value):
		line.kind, line.sent, line.received = totals, wholeNumber(pairs[0].value), wholeNumber(pairs[1].value)
	case strings.HasSuffix(text, ":") || strings.HasSuffix(text, "："):
		line.kind = heading
	case title >= 0 && isUnixTitle(text[title+len("PING"):]):
		line.kind, line.fromZero = unixTitle, strings.Contains(text, "): ") || strings.Contains(text, "-->")
	case strings.Contains(text, "%") && line.readUnixTotals(text):
		line.kind = totals
	case isSentence(text):
		line.kind = sentence
	}
	return line
}

// isUnixTitle tells "PING host (address)" from Windows's "PING: transmit failed".
func isUnixTitle(rest string) bool {
	return strings.IndexAny(rest, " 6(") == 0 && strings.ContainsAny(rest, "(:") && strings.ContainsAny(rest, digits) && !strings.HasPrefix(rest, " :")
}

var elapsed = regexp.MustCompile(`(\d+) ?(?:ms|[^[:ascii:]])`)

// readUnixTotals reads "20 sent, 19 received, +1 duplicates, 5% loss, time 19125ms".
func (s *summary) readUnixTotals(text string) bool {
	parts := strings.Split(text, ", ")
	for i, part := range parts {
		if i < 2 || !strings.Contains(part, "%") {
			continue
		}
		s.sent, s.received = lastWholeNumber(parts[0]), lastWholeNumber(parts[1])
		if found := elapsed.FindStringSubmatch(cellAt(parts, i+1)); found != nil {
			s.elapsed = time.Duration(wholeNumber(found[1])) * time.Millisecond
		}
		return s.sent >= 0 && s.received >= 0 && strings.Contains(parts[0], " ") && strings.Contains(parts[1], " ")
	}
	return false
}

// isSentence passes over prompts, comments, ^C and the like. A script other than Latin may have another full stop.
func isSentence(text string) bool {
	return !strings.Contains(text, ">") && !strings.HasPrefix(text, "#") &&
		(strings.HasSuffix(text, ".") || strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }))
}

// startsWithUnit takes "ms", or what may be its translation, unless that is the name in a further pair.
func startsWithUnit(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	return word != "" && !strings.ContainsAny(word, "=<") && (strings.HasPrefix(word, "ms") || word[0] >= utf8.RuneSelf)
}

func trimSpaces(text string) string { return strings.Trim(text, " \t") }

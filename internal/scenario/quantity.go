package scenario

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netsim"
)

// quantity is a kind of number, held as an integer and written in decimal.
type quantity struct {
	// wanted tells a user how to write one.
	wanted string
	// units are the suffixes it takes. A bare number is in the first.
	units []unit
	// grain is what values are rounded to.
	grain int64
	// suffixed quantities are written back with their unit.
	suffixed bool
}

type unit struct {
	suffix string
	size   int64
}

// spelled ignores case, except that of the B which tells bytes from bits. In MBPS that shows nothing, and it is bits.
func (u unit) spelled(suffix string) bool {
	inBytes := func(s string) bool {
		return strings.HasSuffix(s, "Bps") || strings.HasSuffix(s, "B/s") || strings.HasSuffix(s, "B/S")
	}
	return strings.EqualFold(suffix, u.suffix) && inBytes(suffix) == inBytes(u.suffix)
}

var (
	times = &quantity{
		wanted: "a time such as 80ms or 1.5s", grain: int64(time.Microsecond), suffixed: true,
		units: []unit{
			{"ms", int64(time.Millisecond)}, {"s", int64(time.Second)}, {"us", int64(time.Microsecond)}, {"µs", int64(time.Microsecond)},
			{"m", int64(time.Minute)}, {"min", int64(time.Minute)}, {"h", int64(time.Hour)},
		},
	}
	shares   = &quantity{wanted: "a percentage such as 2%", units: []unit{{"%", int64(netsim.Percent)}}, grain: 1, suffixed: true}
	lengths  = &quantity{wanted: "a number of game units such as 150", units: []unit{{"", int64(game.Unit)}}, grain: 1}
	speeds   = &quantity{wanted: "game units a second, such as 300", units: []unit{{"/s", int64(game.Unit)}}, grain: 1}
	angles   = &quantity{wanted: "degrees, such as 3", units: []unit{{"deg", int64(game.Degree)}, {"°", int64(game.Degree)}}, grain: 1}
	rates    = &quantity{wanted: "a whole number a second, such as 60", units: []unit{{"Hz", 1}}, grain: 1}
	bitRates = &quantity{
		wanted: "a bandwidth such as 500kbit or 2Mbit", grain: 1, suffixed: true,
		units: []unit{
			{"kbit", 1e3}, {"kbit/s", 1e3}, {"kbps", 1e3}, {"Mbit", 1e6}, {"Mbit/s", 1e6}, {"Mbps", 1e6},
			{"Gbit", 1e9}, {"Gbit/s", 1e9}, {"Gbps", 1e9}, {"bit", 1}, {"bit/s", 1}, {"bps", 1},
			{"kB/s", 8e3}, {"kBps", 8e3}, {"MB/s", 8e6}, {"MBps", 8e6}, {"GB/s", 8e9}, {"GBps", 8e9}, {"B/s", 8}, {"Bps", 8},
			{"kb/s", 1e3}, {"Mb/s", 1e6}, {"Gb/s", 1e9}, {"b/s", 1},
		},
	}
	ticks  = &quantity{wanted: "a whole number of ticks, such as 2f", units: []unit{{"f", 1}}, grain: 1, suffixed: true}
	counts = &quantity{wanted: "a whole number", units: []unit{{"", 1}}, grain: 1}
)

var numberAndSuffix = regexp.MustCompile(`^([-+]?(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:[eE][-+]?\d{1,2})?)[\s\p{Zs}]*(\D*)$`)

// parse is exact, so that 0.08s and 80ms are the same on every machine. A value too
// large to hold comes back as one that no limit admits.
func (q *quantity) parse(text string) (value int64, ok bool) {
	parts := numberAndSuffix.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return 0, false
	}
	for _, u := range q.units {
		if parts[2] != "" && !u.spelled(parts[2]) {
			continue
		}
		grains, _ := new(big.Rat).SetString(parts[1])
		grains.Mul(grains, big.NewRat(u.size, q.grain))
		if u.size == 1 && !grains.IsInt() {
			return 0, false
		}
		const huge = 1 << 50
		rounded, _ := strconv.ParseInt(grains.FloatString(0), 10, 64) // It saturates.
		return min(max(rounded, -huge), huge) * q.grain, true
	}
	return 0, false
}

// ticksIn reads a time such as 2f.
func ticksIn(text string) (count game.Tick, ok bool) {
	const most = 1 << 24 // Beyond every limit, and far from overflow.
	n, ok := ticks.parse(text)
	return game.Tick(min(max(n, -most), most)), ok && strings.HasSuffix(strings.ToLower(strings.TrimSpace(text)), "f")
}

// bare writes a value in the first unit, with no suffix.
func (q *quantity) bare(value int64) string { return decimal(value, q.units[0].size) }

func (q *quantity) format(value int64) string {
	switch {
	case q == times && value%int64(time.Hour) == 0 && value != 0:
		return decimal(value, int64(time.Hour)) + "h"
	case q == times && value%int64(time.Second) == 0:
		return decimal(value, int64(time.Second)) + "s"
	case q == bitRates && value%1e6 == 0 && value != 0:
		return decimal(value, 1e6) + "Mbit"
	case q.suffixed:
		return q.bare(value) + q.units[0].suffix
	}
	return q.bare(value)
}

func decimal(value, size int64) string {
	return strings.TrimSuffix(strings.TrimRight(big.NewRat(value, size).FloatString(6), "0"), ".")
}

func (q *quantity) read(at cursor, low, high int64) (int64, error) {
	value, ok := q.parse(at.text)
	count, inTicks := ticksIn(at.text)
	if inTicks = inTicks && q == times && at.rate > 0; inTicks {
		value, ok = int64(at.rate.Span(count)), true
	}
	if !ok {
		return 0, at.unlike(q.wanted)
	}
	if value < low || value > high {
		cure := fmt.Sprintf("use %s to %s", q.format(low), q.format(high))
		if _, err := strconv.ParseFloat(at.text, 64); err == nil && q == times && value > 0 {
			cure += " (a bare time is in milliseconds)"
		}
		return 0, at.errorf("%s is out of range; %s", at.text, cure)
	}
	if at.readAs = q; inTicks {
		at.readAs = ticks
	}
	return value, nil
}

// ParseTime reads a time within a match as a file writes it. Messages call it origin.
func ParseTime(text, origin string) (time.Duration, error) {
	return ParseTimeWithin(text, origin, 0, maxDuration)
}

// ParseTimeWithin reads a time from low to high.
func ParseTimeWithin(text, origin string, low, high time.Duration) (time.Duration, error) {
	value, err := times.read(cursor{node: &node{shape: scalar, text: text, place: origin}}, int64(low), int64(high))
	return time.Duration(value), err
}

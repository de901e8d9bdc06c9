package scenario

import (
	"strings"
	"testing"
)

func TestParseTimeReadsAsAFileDoesAndNamesItsFlag(t *testing.T) {
	for _, text := range []string{"80", "80ms", "80 ms", "0.08s"} {
		if got, err := ParseTime(text, "--at"); err != nil || got != 80*ms {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "soon", "-1", "2h"} {
		if _, err := ParseTime(text, "--at"); err == nil || !strings.HasPrefix(err.Error(), "--at: ") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestACapitalBIsBytes(t *testing.T) {
	for want, texts := range map[int64][]string{
		1e6: {"1Mbps", "1mbps", "1MBPS", "1Mb/s", "1MBit", "1 MBit/s", "1MBIT/S", "1000Kbps", "1000"},
		8e6: {"1MBps", "1mBps", "1 MB/s", "1MB/S", "1000KBps", "1000kB/s", "0.001GBps", "1e6Bps", "1e6 B/s"},
	} {
		for _, text := range texts {
			if link, err := ParseLink(Override{Path: "rate", Value: text}); err != nil || int64(link.Rate) != want {
				t.Errorf("%s: got %v, %v; want %d bit/s", text, link.Rate, err, want)
			}
		}
	}
	for _, text := range []string{"1MB", "1Mb", "1M", "1MiB/s", "1Mibit", "1,5Mbit"} {
		if got, ok := bitRates.parse(text); ok {
			t.Errorf("%s was read as %d", text, got)
		}
	}
}

// A new unit that differs from another only by case would otherwise be read as the earlier one.
func TestEachUnitIsReadAsItself(t *testing.T) {
	for _, q := range []*quantity{times, shares, lengths, speeds, angles, rates, bitRates, counts} {
		for _, u := range q.units {
			if got, ok := q.parse("010" + u.suffix); !ok || got != 10*u.size {
				t.Errorf("010%s: got %d, %t; want %d", u.suffix, got, ok, 10*u.size)
			}
		}
	}
}

package scenario

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestAnOverrideLeavesLongValuesUnread(t *testing.T) {
	allocations := func(n int) float64 {
		s := parse(t, "map: ["+strings.Repeat("....,", n)+"]\n"+
			"players: [{script: ["+strings.Repeat("{at: 1, throw: P2},", n)+"]}, {}]\n"+
			"monsters: [{route: ["+strings.Repeat("[0, 0],", n)+"]}]\n"+
			"faults: ["+strings.Repeat("{at: 1, for: 1, node: P1, hold: up},", n)+"]")
		return testing.AllocsPerRun(3, func() {
			if _, err := s.With(testCatalog(), Override{Path: "P1.ping", Value: "80"}); err != nil {
				t.Fatal(err)
			}
		})
	}
	if few, many := allocations(2), allocations(100); many > few+50 {
		t.Errorf("an override takes %v allocations with lists of 2, and %v with lists of 100", few, many)
	}
}

func TestWhatIsLeftUnreadIsStillRight(t *testing.T) {
	s := parse(t, sampleText(t))
	for _, o := range []Override{
		{Path: "P2.ping", Value: "80"}, {Path: "Zoë.name", Value: "Ann"}, {Path: "Zoë.script.1.at", Value: "4s"},
		{Path: "faults.1.at", Value: "9s"}, {Path: "monsters.1.route.1", Value: "[100, 0]"}, {Path: "map.2", Value: "....."},
	} {
		changed, err := s.With(testCatalog(), o)
		if err != nil {
			t.Fatal(err)
		}
		reread, err := changed.With(testCatalog())
		if err != nil || !reflect.DeepEqual(changed, reread) || changed.Text() == s.Text() || strings.Count(changed.Text(), "{at: ") != 10 {
			t.Errorf("%s gives (%v):\n%s", o.Path, err, changed.Text())
		}
	}
	for want, o := range map[string]Override{
		`script.5.move: unknown name "rat"`: {Path: "monsters", Value: "[]"},
		"route.1: [0, 200] is in a wall":    {Path: "map.3", Value: "#...."},
		"before the player joins":           {Path: "Zoë.joins", Value: "1s"},
	} {
		if _, err := s.With(testCatalog(), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", o.Path, err, want)
		}
	}
}

func TestOverridesCanShareOneReadingOfATrace(t *testing.T) {
	file := filepath.Join(t.TempDir(), "rtt.csv")
	if err := os.WriteFile(file, []byte("rtt_ms\n20\n30\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	c := testCatalog().ReadingOnce()
	read := func() Replay {
		s, err := parse(t, twoPlayers).With(c, Override{Path: "P2.link", Value: file})
		if err != nil {
			t.Fatal(err)
		}
		return s.Players[1].Link.Trace
	}
	if first, second := read(), read(); first.Recording != second.Recording || c.FileOf(first.Recording) != file {
		t.Errorf("got %p and %p, from %q", first.Recording, second.Recording, c.FileOf(first.Recording))
	}
}

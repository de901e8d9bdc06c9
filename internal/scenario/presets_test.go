package scenario_test

import (
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/lab"
)

func TestAPresetLiesBeneathAFilesKeysAndOverThemAsAnOverride(t *testing.T) {
	c := measure.Catalog(lab.Models(), lab.Games())
	const own = "tick_rate: 30\nnetcode: {interpolation: 40, smoothing: 7}\nplayers: [{}, {}]\n"
	for name, want := range map[string]struct {
		text          string
		sets          []scenario.Override
		interpolation time.Duration
		pipeline      bool
	}{
		"in the file": {"preset: valorant\n" + own, nil, 40 * time.Millisecond, true},
		"as a flag":   {own, []scenario.Override{{Path: "preset", Value: "valorant"}}, 7812 * time.Microsecond, true},
		"then undone": {own, []scenario.Override{{Path: "preset", Value: "valorant"}, {Path: "pipeline", Value: "none"}, {Path: "tick_rate", Value: "50"}}, 20 * time.Millisecond, false},
	} {
		s, err := scenario.Parse(name, []byte(want.text), c, want.sets...)
		if err == nil {
			s, err = scenario.Parse(name, []byte(s.Text()), c)
		}
		if err != nil {
			t.Fatal(err)
		}
		if n := s.Netcode; n["interpolation"].Time != want.interpolation || n["smoothing"].Time != 7*time.Millisecond || n["moves"].Choice != "lead" || s.Pipeline != nil != want.pipeline {
			t.Errorf("%s:\n%s", name, s.Text())
		}
	}
	if _, err := scenario.Parse("f", []byte("preset: valorent\n"+own), c); err == nil || !strings.Contains(err.Error(), "f:1: preset: unknown preset \"valorent\"; did you mean valorant?") {
		t.Errorf("got %v", err)
	}
}

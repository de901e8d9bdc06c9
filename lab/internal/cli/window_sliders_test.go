package cli

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/internal/recording"
)

// planOf reads a command line whose words have no spaces, as `watch` does.
func planOf(t testing.TB, line string) (p *plan, command string) {
	t.Helper()
	var flags matchFlags
	root, watch := &cobra.Command{Use: "synclab"}, &cobra.Command{Use: "watch", RunE: func(cmd *cobra.Command, args []string) (err error) {
		command = commandLine(cmd, args[0])
		p, err = flags.plan(cmd, args[0])
		return err
	}}
	flags.addTo(watch)
	root.AddCommand(watch)
	root.SetErr(io.Discard)
	root.SetArgs(strings.Fields(line)[1:])
	if err := root.Execute(); err != nil {
		t.Fatal(err)
	}
	return p, command
}

func TestTheCommandOnScreenGivesWhatTheSlidersGave(t *testing.T) {
	// With this seed the players swap seats, so the first sliders are P2's.
	p, command := planOf(t, "synclab watch duel --jobs 1 --seed 2 --set duration=3s --model rollback --model authority --link wifi,lte --ping 30,90")
	board := newSliderBoard(p.seated(), p.models)
	sliders := slices.Clone(board.sliders)
	sliders[0].Value, sliders[5].Value, sliders[6].Value = 300, 12.5, 0
	got, err := p.rerun(board, command)(sliders, recording.Excerpt{})
	if err != nil {
		t.Fatal(err)
	}
	if want := "synclab watch duel --model rollback,authority --link wifi,lte --ping 30,90 --set duration=3s --seed 2" +
		" --set P2.ping=300ms --set P1.loss=12.5% --set netcode.max_rewind=0ms"; got[0].Command != want {
		t.Errorf("the command is %q", got[0].Command)
	}
	typed, _ := planOf(t, got[0].Command)
	want, _ := typed.film(got[0].Command, recording.Excerpt{})
	before, _ := p.film(got[0].Command, recording.Excerpt{})
	if !reflect.DeepEqual(got, want) || reflect.DeepEqual(got, before) {
		t.Error("the sliders changed nothing, or not what the command does")
	}
}

func TestAPathsSliderGivesWhatItsFlagDoes(t *testing.T) {
	const line = "synclab watch duel --seed 2 --set duration=2s --model lockstep --peer-ping "
	p, command := planOf(t, line+"120")
	board := newSliderBoard(p.seated(), p.models)
	sliders := slices.Clone(board.sliders)
	sliders[6].Value += 80
	got, err := p.rerun(board, command)(sliders, recording.Excerpt{})
	if err != nil {
		t.Fatal(err)
	}
	flagged, _ := planOf(t, line+"200")
	retyped, _ := planOf(t, got[0].Command)
	for _, p := range []*plan{flagged, retyped} {
		if want, _ := p.film(got[0].Command, recording.Excerpt{}); !reflect.DeepEqual(got, want) {
			t.Errorf("%q is not the match of --peer-ping 200", got[0].Command)
		}
	}
}

func TestOnlyAModelAndAGameThatRewindHaveACap(t *testing.T) {
	for match, want := range map[string]bool{"spear --model authority": false, "spear --model rollback": true, "fight --model rollback": false} {
		p, _ := planOf(t, "synclab watch "+match)
		if got := slices.Contains(newSliderBoard(p.scenario, p.models).paths, "netcode."+rewindCap); got != want {
			t.Errorf("%s has a cap: %v", match, got)
		}
	}
}

func BenchmarkSliderRerun(b *testing.B) {
	for _, jobs := range []int{1, 2} {
		b.Run(fmt.Sprint("jobs=", jobs), func(b *testing.B) {
			p, command := planOf(b, fmt.Sprint("synclab watch duel --jobs ", jobs))
			board := newSliderBoard(p.seated(), p.models)
			sliders := slices.Clone(board.sliders)
			sliders[3].Value = 150
			for b.Loop() {
				if _, err := p.rerun(board, command)(sliders, recording.Excerpt{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

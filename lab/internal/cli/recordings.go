package cli

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"
	"golang.org/x/text/unicode/norm"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// recordFlag is --record. Without a path its methods do nothing.
type recordFlag struct{ path string }

func (f *recordFlag) addTo(cmd *cobra.Command, help string) {
	cmd.Flags().StringVar(&f.path, "record", "", help)
}

// check comes before the match, which may be long, or played by a person.
func (f *recordFlag) check() error {
	if f.path == "" {
		return nil
	}
	if slices.Contains(catalog().Builtins(), f.path) {
		return fmt.Errorf("--record %s: `synclab watch %[1]s` would play the built-in scenario; choose another name, such as %[1]s.rec", f.path)
	}
	return recording.File.Check(f.path)
}

func (f *recordFlag) save(cmd *cobra.Command, tapes []*recording.Tape) error {
	if f.path == "" {
		return nil
	}
	if err := recording.File.Write(f.path, func(w io.Writer) error { return recording.Write(w, tapes) }); err != nil {
		return failure{err}
	}
	say(cmd.ErrOrStderr(), "wrote ", f.path)
	return nil
}

// isRecording lets a built-in's name win over a file's, as it does for a scenario.
func isRecording(nameOrPath string) bool {
	return !slices.Contains(catalog().Builtins(), nameOrPath) && recording.IsFile(nameOrPath)
}

func refuseRecording(cmd *cobra.Command, nameOrPath string) error {
	if isRecording(nameOrPath) {
		return fmt.Errorf("%s is a recording, and %s needs a scenario; `synclab watch %s` plays it", nameOrPath, cmd.Name(), shellescape.Quote(nameOrPath))
	}
	return nil
}

// openRecording returns the tapes of the named models, or all. The names are the
// file's own, since it may hold a model that this version lacks.
func openRecording(cmd *cobra.Command, path string, models []string) ([]*recording.Tape, error) {
	for _, flag := range matchFlagsGiven(cmd) {
		if flag.Name != "model" {
			return nil, fmt.Errorf("--%s: %s is a recording, which plays as it was recorded; leave the flag out, or watch its scenario", flag.Name, path)
		}
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// A long recording is most of the heap, and by default garbage may grow as large again.
	debug.SetGCPercent(25)
	tapes, whole, err := recording.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, tape := range tapes {
		tape.UsePainter(catalog().Games)
	}
	if !whole {
		cut := tapes[max(slices.IndexFunc(tapes, func(t *recording.Tape) bool { return t.Length < t.FullLength }), 0)]
		warn(cmd, fmt.Sprintf("%s is cut off; it plays %.1f s of %.1f s", path, cut.Length.Seconds(), cut.FullLength.Seconds()))
	}
	if len(models) == 0 || slices.Equal(models, []string{"all"}) {
		return tapes, nil
	}
	var held []string
	for _, tape := range tapes {
		held = append(held, tape.Model)
	}
	var picked []*recording.Tape
	for _, model := range models {
		index := slices.Index(held, strings.TrimSpace(model))
		if index < 0 {
			return nil, fmt.Errorf("--model: %s has no match under %q; it has %s", path, model, strings.Join(held, ", "))
		}
		if !slices.Contains(picked, tapes[index]) {
			picked = append(picked, tapes[index])
		}
	}
	return picked, nil
}

// seatsNamed reads --screens.
func seatsNamed(names []string, roster *game.Setup) (seats []game.Seat, err error) {
	for _, name := range names {
		name = norm.NFC.String(strings.TrimSpace(name))
		switch seat := game.Seat(slices.IndexFunc(roster.Players, func(p game.Entrant) bool { return p.Name == name })); {
		case seat < 0:
			return nil, fmt.Errorf("--screens: no player is called %q; the first is %s and the last %s", name, roster.Players[0].Name, roster.Players[len(roster.Players)-1].Name)
		case slices.Contains(seats, seat):
			return nil, fmt.Errorf("--screens: %s comes twice", name)
		default:
			seats = append(seats, seat)
		}
	}
	return seats, nil
}

// excerpt has the named screens, which are refused at once if they would not fit in a recording.
func (p *plan) excerpt(screens []string) (e recording.Excerpt, err error) {
	if e.Screens, err = seatsNamed(screens, new(p.seated().Setup(p.seed))); err != nil {
		return e, err
	}
	return e, e.Check(p.seated(), len(p.models))
}

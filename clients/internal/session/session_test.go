package session

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/fighter"
	"github.com/synclab-dev/synclab/game/shooter"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/rollback"
	"github.com/synclab-dev/synclab/rollback/p2p"
)

func newSession(t *testing.T) *Session {
	models := []netcode.Model{lockstep.Model(), authority.Model(), rollback.Model(), p2p.Model()}
	s := New(t.Context(), measure.Catalog(models, []*game.Game{spear.Game(), fighter.Game(), shooter.Game()}), &Start{})
	t.Cleanup(s.Close)
	return s
}

var someCanvas = remote.Canvas{Width: 400, Height: 300, Zoom: 1}

func TestEveryBuiltinPlaysAsFromACommandAndEveryPartDraws(t *testing.T) {
	s, attacks := newSession(t), 0
	for i, name := range s.catalog.Builtins() {
		r := request{Scenario: name, Sets: []string{"duration=3s"}, Seed: "2", Models: []string{s.catalog.Models[i%len(s.catalog.Models)].Name}}
		if name == "royale" {
			r.Sets = append(r.Sets, "players=20")
		}
		got, err := s.watch(r)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		p, _ := s.plan(r)
		want := measure.Run(p.scenario.Seated(2), p.models[0], 2)
		if !reflect.DeepEqual(got.Results, []result{newResult(p.scenario.Seated(2), &want, nil)}) {
			t.Errorf("%s: the page has %v, and a command the hash %s", name, got.Results, want.FinalHash)
		}
		parts := []part{{Kind: "screen"}, {Kind: "screen", Viewer: game.Nobody}, {Kind: "diagram"}, {Kind: "lanes"}, {Kind: "sign", Index: len(got.Signs) - 1}}
		for attack := range min(len(got.Presses[0]), 3) {
			told, err := s.testimony(struct{ Tape, Attack int }{0, attack})
			if attacks++; err != nil || len(told.Witnesses) < 2 {
				t.Fatalf("%s: attack %d has %v, %v", name, attack, told, err)
			}
			for _, w := range told.Witnesses {
				parts = append(parts, part{Kind: "witness", Index: attack, Viewer: w.Viewer, At: w.At})
			}
		}
		for i := range parts {
			parts[i].Canvas = someCanvas
		}
		for _, at := range []remote.Millis{-1, 1500, 1e12} {
			drawn, err := s.frame(frameRequest{At: at, Sides: got.Sides, Presenting: at == 1500, Parts: parts})
			if err != nil || slices.ContainsFunc(drawn.Pictures, func(p remote.Picture) bool { return !json.Valid(p.Items) || len(p.Items) < 10 }) {
				t.Errorf("%s at %v: a picture is empty or broken: %v", name, at, err)
			}
		}
	}
	if attacks < 10 {
		t.Errorf("only %d attacks were told", attacks)
	}
}

func TestNoRequestLooksAtAFile(t *testing.T) {
	s := newSession(t)
	t.Chdir(t.TempDir())
	answers := func() (all []string) {
		for _, r := range []request{
			{Scenario: "log"},
			{Scenario: "./log"},
			{Recording: "log"},
			{Scenario: "duel", Sets: []string{"P1.link=log"}},
			{Scenario: "duel", Sets: []string{"P1.link=log", "P1.trace=none"}},
			{Scenario: "duel", Sets: []string{"P1.up.trace.file=log"}},
			{Text: new("players: [{link: log}, {}]")},
			{Text: new("players: [{name: A}, {name: B}]\npaths: [{between: [A, B], link: {trace: log}}]")},
		} {
			_, err := s.watch(r)
			if err == nil {
				t.Fatalf("%+v was played", r)
			}
			all = append(all, err.Error())
		}
		_, err := s.startSweep(sweepRequest{request{Scenario: "duel"}, "P2.link=lan,log", 1})
		if err == nil {
			t.Fatal("a sweep over a file was begun")
		}
		return append(all, err.Error())
	}
	without := answers()
	if err := os.WriteFile("log", []byte("ping_ms\n20\n30\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if with := answers(); !slices.Equal(with, without) {
		t.Errorf("the answers tell whether a file exists:\n%s\n%s", strings.Join(without, "\n"), strings.Join(with, "\n"))
	}
	if _, err := s.watch(request{Scenario: "spear"}); err != nil {
		t.Fatal(err)
	}
	if picture, err := s.save(saveRequest{Format: "/../saved.png"}); err != nil || len(picture) == 0 {
		t.Errorf("got %d bytes, %v", len(picture), err)
	}
	if files, _ := filepath.Glob("*"); len(files) != 1 {
		t.Errorf("the folder now has %v", files)
	}
}

func TestWhatIsPastALimitIsRefused(t *testing.T) {
	methods := newSession(t).Methods()
	const canvas = `"canvas": {"width": 8000, "height": 8000, "zoom": 1}`
	for _, c := range [][3]string{
		{"frame", `{}`, "no part of the match"},
		{"playFrame", `{}`, "no match is being played"},
		{"sweepOn", `{}`, "no sweep"},
		{"save", `{}`, "nothing to watch"},
		{"watch", `{"scenario": "duel", "sets": ["duration=11m"]}`, "10 minutes"},
		{"play", `{"scenario": "brawl", "sets": ["duration=10m", "frame_rate=240"]}`, "frames over all its players"},
		{"watch", `{"scenario": "duel", "sets": [` + strings.Repeat(`"",`, mostSets) + `""]}`, "at most 200 values"},
		{"sweep", `{"scenario": "duel", "vary": "duration=1s,1h", "matches": 1}`, "10 minutes"},
		{"sweep", `{"scenario": "duel", "vary": "P2.ping=0:210:10", "matches": 1}`, "20 values"},
		{"sweep", `{"scenario": "duel", "vary": "P2.ping=1,2", "matches": 9223372036854775807}`, "2000 matches"},
		{"play", `{"scenario": "duel", "seat": 2}`, "no part of the match"},
		{"watch", `{"scenario": "spear"}`, `"result"`},
		{"frame", `{"sides": [0, 2]}`, "no part of the match"},
		{"frame", `{"parts": [{"kind": "screen", "tape": 4, ` + canvas + `}]}`, "no part of the match"},
		{"frame", `{"parts": [{"kind": "screen", "canvas": {"width": 9000, "height": 1, "zoom": 1}}]}`, "8192 pixels"},
		{"frame", `{"parts": [{"kind": "lanes", ` + canvas + `}, {"kind": "lanes", ` + canvas + `}]}`, "pixels in all"},
		{"testimony", `{"attack": 1}`, "no part of the match"},
		{"save", `{"format": "gif", "until": 3000, "speed": 0.02}`, "at most 15s"},
		{"openSweep", `[]`, "holds no sweep"},
	} {
		if reply := methods.Answer([]byte(`{"method": "` + c[0] + `", "params": ` + c[1] + `}`)); !bytes.Contains(reply, []byte(c[2])) {
			t.Errorf("%s %.80s: got %.200s, want %q", c[0], c[1], reply, c[2])
		}
	}
}

func TestAMatchIsCutShortIfItIsSlowOrItsPageHasGone(t *testing.T) {
	s := newSession(t)
	duel, err := scenario.Load("duel", s.catalog)
	if err != nil {
		t.Fatal(err)
	}
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	for _, dog := range []*watchdog{{ctx: t.Context(), longest: -1}, {ctx: gone, longest: time.Hour}} {
		if tape, _ := recording.RecordTape(duel, dog.guard(rollback.Model()), 1); dog.err() == nil || tape.Length > time.Second {
			t.Errorf("it ran for %v, and the error is %v", tape.Length, dog.err())
		}
	}
}

func TestARoundWaitsForItsPage(t *testing.T) {
	s := newSession(t)
	if _, err := s.play(seatRequest{request{Scenario: "duel"}, 1}); err != nil {
		t.Fatal(err)
	}
	// after returns how far a frame moves the match when the last one was an hour ago.
	after := func(running bool) time.Duration {
		before := s.round.at
		s.round.stepped = time.Now().Add(-time.Hour)
		if _, err := s.playFrame(playRequest{Running: running, Parts: []part{{Kind: "own", Canvas: someCanvas}}}); err != nil {
			t.Fatal(err)
		}
		return s.round.at - before
	}
	if paused, hidden := after(false), after(true); paused != 0 || hidden != longestStep {
		t.Errorf("it moved %v in a pause, and %v while hidden", paused, hidden)
	}
}

func TestANewLinkReachesThePacketsOfARound(t *testing.T) {
	s, r := newSession(t), seatRequest{request{Scenario: "duel", Models: []string{"authority"}}, 0}
	// measured plays on for two seconds, and returns the ping that the client has then measured.
	measured := func() time.Duration {
		for range 2 * time.Second / longestStep {
			s.round.stepped = time.Now().Add(-longestStep)
			if _, err := s.playFrame(playRequest{Running: true}); err != nil {
				t.Fatal(err)
			}
		}
		readings := s.round.feed.Latest().Readings
		return readings[len(readings)-1].Ping
	}
	if _, err := s.play(r); err != nil {
		t.Fatal(err)
	}
	before := measured()
	r.Sets = []string{"P1.ping=300ms"}
	if _, err := s.relink(r); err != nil {
		t.Fatal(err)
	}
	if after := measured(); before > 30*time.Millisecond || after < 200*time.Millisecond {
		t.Errorf("the client measured %v, and then %v", before, after)
	}
}

func TestASettingsErrorNamesItOnce(t *testing.T) {
	got, _ := newSession(t).describe(request{Scenario: "spear", Sets: []string{"netcode.max_rewind=x"}})
	if !strings.HasPrefix(got.Problem, `netcode.max_rewind: found "x"`) {
		t.Errorf("the problem is %q", got.Problem)
	}
}

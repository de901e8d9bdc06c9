package scene

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/fixture"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// pausedGame is a match that has been played up to some time.
type pausedGame struct {
	feed    *recording.Feed
	presses []game.Command
}

func (g *pausedGame) Feed() *recording.Feed { return g.feed }

func (g *pausedGame) Press(command game.Command) { g.presses = append(g.presses, command) }

// ownScreen passes on only what a client of a real server sees.
type ownScreen struct{ *recording.Feed }

func (ownScreen) Sent(match.Packet) {}

func (ownScreen) Confirmed(time.Duration, netcode.ConfirmedTick) {}

func (o ownScreen) Drew(at time.Duration, seat game.Seat, view *game.View) {
	if seat == o.Seat {
		o.Feed.Drew(at, seat, view)
	}
}

func playUntil(s *scenario.Scenario, model netcode.Model, at time.Duration, observer match.Observer) {
	measure.RunDetailed(s, match.Steered(model, func(c *match.Controls) { c.RunUntil(at) }), 1, observer)
}

func seatedPlayer(feed *recording.Feed, options PlayOptions, size image.Point) (*Player, *pausedGame) {
	played := &pausedGame{feed: feed}
	p := NewPlayer(played, options)
	p.Resize(size)
	p.Redraw()
	return p, played
}

func TestTheMouseWalksSteersAndThrows(t *testing.T) {
	p, played := seatedPlayer(recording.NewFeed(fixture.Builtin(t, models, "duel"), "any", 0), PlayOptions{Overlook: true}, small)
	at, start := p.PixelOf, time.Now()
	for i, in := range []Input{
		drag(at(game.At(100, 200))),
		{Cursor: at(game.At(110, 200)), Holding: true},
		{Cursor: at(game.At(120, 200)), Holding: true},
		{Cursor: at(game.At(900, 800)), RightClicked: true},
		{Cursor: at(game.At(0, 0)), Keys: []Key{KeySpace}},
		key("S"),
		drag(p.picture.layout.opponent.field.Centre()),
		{Cursor: at(game.At(500, 500)), Holding: true},
	} {
		p.Update(start.Add(time.Duration(i)*60*ms), in)
	}
	var got []string
	for _, press := range played.presses {
		got = append(got, fmt.Sprint(spear.Game().ActionName(press.Action), " ", units(press.Target)))
	}
	if want := "move {100 200}, move {120 200}, throw {900 800}, throw {0 0}, stop {0 0}"; strings.Join(got, ", ") != want {
		t.Errorf("the presses are %q", got)
	}
}

func TestKeysRestartAndSlidersActAtOnce(t *testing.T) {
	var did []string
	feed := recording.NewFeed(fixture.Builtin(t, models, "brawl"), "b", 0)
	p, _ := seatedPlayer(feed, PlayOptions{
		Overlook: true, Models: []string{"a", "b"}, Restart: func(model string) { did = append(did, model) },
		Sliders: slidersOf(&Replay{roster: newRoster(feed.Roster)}),
		Slide:   func(s Slider) error { did = append(did, fmt.Sprint(s.Seat, " ", s.Name, " ", s.Value)); return nil },
	}, small)
	opponentsPing := placeSliders(p.Sliders, 0, 1, p.picture.layout.sliders, 1)[3].track
	for _, in := range []Input{key("Digit1"), key("Digit3"), key(KeyR), key(KeyTab), click(across(opponentsPing, 0.5))} {
		p.Update(time.Now(), in)
	}
	if got := strings.Join(did, ", "); got != "a, b, 2 ping 250" {
		t.Errorf("it did %s", got)
	}
}

func TestTheGraphAddsUpTheLastTenSeconds(t *testing.T) {
	s := fixture.Builtin(t, models, "duel", "P1.ping", "120", "P1.loss", "10", "faults", "[{at: 1s, for: 2s, node: P1, freeze: true}, {at: 9s, for: 500ms, node: P1, freeze: true}]")
	feed := recording.NewFeed(s, "rollback", 0)
	playUntil(s, models[rollbackRow], 15*time.Second, feed)
	for _, size := range []image.Point{{960, 540}, small, large} {
		p, _ := seatedPlayer(feed, PlayOptions{Overlook: true, Models: []string{"lockstep", "authority", "rollback", "p2p-rollback"}}, size)
		checkText(t, &p.picture.surface, 0)
		var ping, loss, corrections, stalls float64
		words := p.picture.read(p.picture.layout.graph)
		if _, err := fmt.Sscanf(words, "Your last 10 seconds %g ms ping %d ms %g %% loss %d %% %g corrections %g ms stalls",
			&ping, new(int), &loss, new(int), &corrections, &stalls); err != nil ||
			ping < 110 || ping > 150 || loss < 7 || loss > 13 || corrections == 0 || stalls < 480 || stalls > 600 {
			t.Errorf("at 120 ms and 10%% with one freeze of 500 ms, the graph reads %q", words)
		}
	}
}

func TestAClientOfARealServerGetsItsOwnScreenAlone(t *testing.T) {
	s := fixture.Builtin(t, models, "duel")
	feed := recording.NewFeed(s, "authority", 1)
	playUntil(s, models[authorityRow], 2*time.Second, ownScreen{feed})
	p, _ := seatedPlayer(feed, PlayOptions{}, small)
	p.Update(time.Now(), Input{Keys: []Key{"Digit1", KeyR, KeyTab}})
	p.Redraw()
	checkText(t, &p.picture.surface, 0)
	words := p.picture.read(p.picture.bounds())
	for text, want := range map[string]bool{"You are P2.": true, "P2's screen": true, "P1 ♥": true, "unknown loss": true, "P1's screen": false, "onfirmed": false} {
		if strings.Contains(words, text) != want {
			t.Errorf("%q should be there: %v. It reads %q", text, want, words)
		}
	}
}

func TestALargeArenaFollowsThePlayer(t *testing.T) {
	row := `"` + strings.Repeat(".", 60) + `",`
	s := fixture.Builtin(t, models, "duel", "map", "["+strings.Repeat(row, 8)+"]", "P1.start", "[3000, 300]")
	p, _ := seatedPlayer(recording.NewFeed(s, "any", 0), PlayOptions{}, small)
	if got, want := p.framing(), (box{Low: xy(2200, -80), High: xy(3800, 780)}); got != want {
		t.Errorf("the framing is %v, want %v", got, want)
	}
}

package clients

import (
	"context"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/sim"
)

// Game is a match with a seat for the user. It keeps its own time, and never waits for the window.
type Game interface {
	// Feed returns the match that is under way.
	Feed() *recording.Feed
	// Press gives a command for the feed's seat. The game numbers it.
	Press(command sim.Command)
}

// PlayOptions adds to the window. The zero value has the user's own screen and the
// graph, which is all that a client of a real server can know or change.
type PlayOptions struct {
	Size image.Point
	// Overlook adds an opponent's screen, the confirmed world and the packets.
	Overlook bool
	// Slide is told each time that one of the Sliders moves.
	Sliders []Slider
	Slide   func(Slider) error
	// Restart begins a new match under one of the Models, which the number keys choose.
	Models  []string
	Restart func(model string)
}

// Play lets the user play a game with the mouse, until the window is closed or the
// context is done. A process can open only one window, from its main goroutine.
func Play(ctx context.Context, game Game, options PlayOptions) error {
	return openWindow(ctx, newPlayer(game, options), options.Size)
}

// steerInterval is the least time between the moves that a held button gives.
const steerInterval = 100 * time.Millisecond

// player is the tenant that turns a mouse into commands.
type player struct {
	game Game
	PlayOptions
	roster *roster
	// opponent is whose screen and sliders are beside the user's.
	opponent sim.Seat
	helping  bool
	problem  string
	hand     sliderHand

	feed    *recording.Feed
	latest  *recording.LiveMoment
	picture *playPicture
	stale   bool

	// last is the latest press. It is drawn at once, so that the wait for the game's answer can be seen.
	last         sim.Command
	pressed, now time.Time
	steering     bool
}

func newPlayer(game Game, options PlayOptions) *player {
	feed := game.Feed()
	p := &player{game: game, PlayOptions: options, roster: newRoster(feed.Roster), opponent: feed.Seat, feed: feed, latest: feed.Latest()}
	p.Sliders = slices.Clone(p.Sliders)
	p.roster.rename(p.latest.Names)
	p.nextOpponent()
	return p
}

func (p *player) nextOpponent() {
	players := sim.Seat(len(p.roster.Players))
	if p.opponent = (p.opponent + 1) % players; p.opponent == p.feed.Seat {
		p.opponent = (p.opponent + 1) % players
	}
}

func (p *player) keys() []keyHelp {
	keys := []keyHelp{{"Left click", "walk there; hold to steer"}, {"Right click, Space", "throw at the pointer"}, {"S", "stop"}}
	if len(p.Models) > 0 {
		keys = append(keys, keyHelp{fmt.Sprintf("1 to %d", len(p.Models)), "restart under that model"}, keyHelp{"R", "restart"})
	}
	if p.Overlook && len(p.roster.Players) > 2 {
		keys = append(keys, keyHelp{"Tab", "next opponent"})
	}
	if len(p.Sliders) > 0 {
		keys = append(keys, keyHelp{"Drag a slider", "change it; the wheel moves it one step"})
	}
	return append(keys, keyHelp{"?", "show or hide this list"}, keyHelp{"Esc", "go back, or quit"})
}

func (p *player) resize(size image.Point) {
	p.picture, p.stale = newPlayPicture(size, &p.PlayOptions), true
}

func (p *player) redraw() *image.RGBA {
	if !p.stale {
		return nil
	}
	p.picture.draw(p)
	p.stale = false
	return p.picture.image
}

func (p *player) update(now time.Time, in input) (quit bool) {
	p.now, p.helping = now, p.helping != in.asked
	for _, key := range in.keys {
		if key == ebiten.KeyEscape && !p.helping {
			return true
		}
		p.pressKey(key)
	}
	p.aim(in)
	l := p.picture.layout
	if slid := p.hand.work(in, placeSliders(p.Sliders, p.feed.Seat, p.opponent, l.sliders, l.zoom), l.zoom); slid != nil {
		p.problem = ""
		if err := p.Slide(*slid); err != nil {
			p.problem = err.Error()
		}
	}
	p.feed = p.game.Feed()
	names := p.latest.Names
	p.latest, p.stale = p.feed.Latest(), true
	if !slices.Equal(names, p.latest.Names) {
		p.roster.rename(p.latest.Names)
	}
	return false
}

func (p *player) pressKey(key ebiten.Key) {
	switch digit := int(key - ebiten.KeyDigit1); {
	case key == ebiten.KeyEscape:
		p.helping = false
	case key == ebiten.KeyS:
		p.game.Press(sim.Command{Action: sim.Stop})
	case key == ebiten.KeyTab:
		p.nextOpponent()
	case key == ebiten.KeyR && len(p.Models) > 0:
		p.Restart(p.feed.Model)
	case digit >= 0 && digit < min(len(p.Models), 9):
		p.Restart(p.Models[digit])
	}
}

// aim reads the pointer against the picture that the user was looking at.
func (p *player) aim(in input) {
	field := p.picture.layout.own.field
	over := field.has(in.cursor)
	target := p.picture.lensFor(p.framing(), field).pointAt(field.nearest(in.cursor))
	press := func(action sim.Action) {
		p.last, p.pressed = sim.Command{Action: action, Target: target}, p.now
		p.game.Press(p.last)
	}
	if over && in.clicked || p.steering && in.holding && target != p.last.Target && p.now.Sub(p.pressed) >= steerInterval {
		press(sim.Move)
	}
	if over && (in.rightClicked || slices.Contains(in.keys, ebiten.KeySpace)) {
		press(sim.Throw)
	}
	p.steering = in.holding && (p.steering || over && in.clicked)
}

// framing is the whole arena, or in a large one the part around the user.
func (p *player) framing() box {
	const widest = 1600
	arena := arenaBox(p.roster.Arena).grow(p.roster.Rules.Radius.Units())
	size, centre := vec{min(arena.size().x, widest), min(arena.size().y, widest)}, units(p.roster.Players[p.feed.Seat].Start)
	if own := &p.latest.Screens[p.feed.Seat]; own.Ready {
		centre = units(own.Bodies[p.feed.Seat].Pos)
	}
	return around(around(arena.centre(), arena.size().minus(size)).nearest(centre), size)
}

// score counts the user's confirmed throws and hits.
func (p *player) score() string {
	var throws, hits, taken int
	for _, event := range p.latest.Events {
		switch {
		case event.Kind == sim.Threw && event.Seat == p.feed.Seat:
			throws++
		case event.Kind == sim.Hit && event.Seat == p.feed.Seat:
			hits++
		case event.Kind == sim.Hit && event.Other == p.feed.Seat:
			taken++
		}
	}
	return fmt.Sprintf("%d thrown, %d hit, %d taken", throws, hits, taken)
}

func (p *player) windowTitle() string {
	title := "synclab play " + plain(p.feed.Scenario) + " · " + plain(p.feed.Model)
	if p.Overlook {
		title += " · " + p.score()
	}
	if p.latest.Notice != "" {
		title += " · " + plain(p.latest.Notice)
	}
	return title
}

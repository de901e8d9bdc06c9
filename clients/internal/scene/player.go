package scene

import (
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// Game is a match with a seat for the user. It keeps its own time, and never waits for the window.
type Game interface {
	// Feed returns the match that is under way.
	Feed() *recording.Feed
	// Press gives a command for the feed's seat. The game numbers it.
	Press(command game.Command)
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

// Player is the Controller that turns a user's input into commands.
type Player struct {
	played Game
	PlayOptions
	roster   *roster
	bindings bindings
	// opponent is whose screen and sliders are beside the user's.
	opponent game.Seat
	helping  bool
	problem  string
	drag     sliderDrag

	feed    *recording.Feed
	latest  *recording.LiveMoment
	picture *playPicture
	stale   bool

	// last is the latest press. It is drawn at once, so that the wait for the game's answer can be seen.
	last         game.Command
	pressed, now time.Time
	// steering is set while the left button is held, from a click in the user's pane.
	steering bool
	// facing is the offset to the pointer that was last sent as the aim, at aimedAt.
	facing  game.Point
	aimedAt time.Time
}

// NewPlayer returns a controller for a game.
func NewPlayer(played Game, options PlayOptions) *Player {
	feed := played.Feed()
	p := &Player{played: played, PlayOptions: options, roster: newRoster(feed.Roster), opponent: feed.Seat, feed: feed, latest: feed.Latest()}
	p.Sliders, p.bindings = slices.Clone(p.Sliders), newBindings(p.roster.Game)
	p.roster.uses.noteFrame(&p.latest.Screens[feed.Seat])
	p.roster.open = feed.Open
	p.resetStick()
	p.roster.rename(p.latest.Names)
	if p.roster.crowd {
		p.opponent = feed.Recorded()[len(feed.Recorded())-2] // The highest ping comes next.
	}
	p.nextOpponent()
	return p
}

func (p *Player) nextOpponent() {
	seats := p.feed.Recorded()
	for at := slices.Index(seats, p.opponent); ; {
		if at = (at + 1) % len(seats); seats[at] != p.feed.Seat {
			p.opponent = seats[at]
			return
		}
	}
}

func (p *Player) keys() []keyHelp {
	keys := p.bindings.help(false)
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

// Resize implements [Controller].
func (p *Player) Resize(size image.Point) {
	p.picture, p.stale = newPlayPicture(size, p.roster.aspect(), &p.PlayOptions), true
}

// Redraw implements [Controller].
func (p *Player) Redraw() *display.List {
	if !p.stale {
		return nil
	}
	p.picture.draw(p)
	p.stale = false
	return p.picture.list
}

// Update implements [Controller].
func (p *Player) Update(now time.Time, in Input) (quit bool) {
	p.now, p.helping = now, p.helping != in.Asked
	for _, key := range in.Keys {
		if key == KeyEscape && !p.helping {
			return true
		}
		p.pressKey(key)
	}
	p.follow()
	p.control(in)
	l := p.picture.layout
	if slid := p.drag.work(in, placeSliders(p.Sliders, p.feed.Seat, p.opponent, l.sliders, l.zoom), l.zoom); slid != nil {
		p.problem = ""
		if err := p.Slide(*slid); err != nil {
			p.problem = err.Error()
		}
	}
	p.follow()
	p.refresh()
	return false
}

// follow turns to a match that has replaced the last, so that no command is meant for the old one.
func (p *Player) follow() {
	if p.feed == p.played.Feed() {
		return
	}
	if p.feed = p.played.Feed(); p.feed.Skips(p.opponent) {
		p.nextOpponent()
	}
	p.resetStick()
	p.refresh()
}

// resetStick is for a new match, which has the stick at its first choice. An open one may have it where the seat's last player left it.
func (p *Player) resetStick() {
	if s := p.bindings.stick; s != nil {
		s.sent, s.inDoubt, s.lost = 0, p.feed.Open, 0
	}
}

func (p *Player) refresh() {
	names := p.latest.Names
	p.latest, p.stale = p.feed.Latest(), true
	p.roster.uses.noteFrame(&p.latest.Screens[p.feed.Seat])
	p.roster.uses.notePackets(p.feed.Model, &p.latest.Moment)
	if !slices.Equal(names, p.latest.Names) {
		p.roster.rename(p.latest.Names)
	}
}

func (p *Player) pressKey(key Key) {
	switch digit := key.digit(); {
	case key == KeyEscape:
		p.helping = false
	case key == KeyTab:
		p.nextOpponent()
	case key == KeyR && len(p.Models) > 0:
		p.Restart(p.feed.Model)
	case digit >= 1 && digit <= len(p.Models):
		p.Restart(p.Models[digit-1])
	}
}

// Title implements [Controller].
func (p *Player) Title() string {
	title := "synclab play " + plain(p.feed.Scenario) + " · " + plain(p.feed.Model)
	if score := p.score(); p.Overlook && score != "" {
		title += " · " + score
	}
	if p.latest.Notice != "" {
		title += " · " + plain(p.latest.Notice)
	}
	return title
}

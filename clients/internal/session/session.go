// Package session is the engine behind one page: it runs the matches that the page asks for, and draws them.
// Nothing that a page sends makes it touch a file.
package session

import (
	"context"

	"github.com/synclab-dev/synclab/clients/internal/lesson"
	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/curves"
)

// Start is what the command line gave. Sessions share it, and none changes it.
type Start struct {
	// Program begins the commands that a page shows.
	Program string
	// Address is the state of a page whose own address has none, as it follows the #.
	Address string
	// Name is that of a scenario's Text, a recording's Tapes or a Sweep, or is empty.
	Name string
	Text string
	// InFile is set if a command can give Name for the Text.
	InFile bool
	Tapes  []*recording.Tape `json:"-"`
	Sweep  *curves.Plot
	// Lessons are those of learn.html.
	Lessons lesson.Course
}

// Session holds what one page has open.
type Session struct {
	ctx     context.Context
	catalog scenario.Catalog
	start   *Start
	parts   scene.Parts
	// firstWithBots spares each move of a slider the reading of other scenarios.
	firstWithBots map[*game.Game]string

	// tapes are those that are watched, which replay draws.
	tapes  []*recording.Tape
	replay *scene.PageReplay
	// large is the large match that was played last, and witnessed one of its attacks.
	large     *largeMatch
	witnessed witnessedAttack
	// presses are those of a lesson's run.
	presses []recording.Delivery
	// opened is the recording that the page last sent, and played its user's last match.
	opened, played namedTapes
	round          *round
	sweep          *sweep
}

type namedTapes struct {
	name  string
	tapes []*recording.Tape
}

// New returns a session whose work stops once the context is done.
func New(ctx context.Context, c scenario.Catalog, start *Start) *Session {
	c.NoFiles = true
	return &Session{ctx: ctx, catalog: c, start: start, firstWithBots: map[*game.Game]string{}}
}

// Methods are typed for the page in its protocol.js.
func (s *Session) Methods() remote.Methods {
	return remote.Methods{
		"hello": remote.Typed(s.hello), "describe": remote.Typed(s.describe),
		"watch": remote.Typed(s.watch), "frame": remote.Typed(s.frame), "testimony": remote.Typed(s.testimony),
		"play": remote.Typed(s.play), "playFrame": remote.Typed(s.playFrame), "relink": remote.Typed(s.relink), "finish": remote.Typed(s.finish),
		"sweep": remote.Typed(s.startSweep), "sweepOn": remote.Typed(s.sweepOn),
		"openFile": remote.Typed(s.openFile), "openSweep": remote.Typed(s.openSweep), "save": remote.Typed(s.save),
		"lessons": remote.Typed(s.lessons), "teach": remote.Typed(s.teach),
	}
}

// Close ends the match and the sweep that are under way.
func (s *Session) Close() {
	s.endRound()
	s.endSweep()
}

type greeting struct {
	Program  string       `json:"program"`
	Address  string       `json:"address"`
	Groups   []group      `json:"groups"`
	Presets  []named      `json:"presets"`
	Profiles []string     `json:"profiles"`
	Models   []string     `json:"models"`
	Sweep    *curves.Plot `json:"sweep"`
}

// group is the scenarios of a game.
type group struct {
	Name      string   `json:"name"`
	Scenarios []string `json:"scenarios"`
}

type named struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

func (s *Session) hello(remote.None) (greeting, error) {
	g := greeting{Program: s.start.Program, Address: s.start.Address, Profiles: scenario.Profiles(), Sweep: s.start.Sweep}
	g.Models = netcode.Names(s.catalog.Models)
	own := group{Name: "yours"}
	if s.start.Text != "" {
		own.Scenarios = []string{s.start.Name}
	}
	for _, builtin := range s.catalog.Scenarios {
		own.Scenarios = append(own.Scenarios, builtin.Name)
	}
	if own.Scenarios != nil {
		g.Groups = []group{own}
	}
	for _, offered := range s.catalog.Games {
		of := group{Name: offered.Name}
		for _, builtin := range offered.Scenarios {
			of.Scenarios = append(of.Scenarios, builtin.Name)
		}
		if of.Scenarios != nil {
			g.Groups = append(g.Groups, of)
		}
	}
	for _, name := range scenario.Presets() {
		g.Presets = append(g.Presets, named{name, scenario.PresetSummary(name)})
	}
	return g, nil
}

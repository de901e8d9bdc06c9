package session

import (
	"slices"

	"github.com/synclab-dev/synclab/clients/internal/lesson"
	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
)

// setup is what a page needs for its controls. A recording has only its name, lesson, players and models.
type setup struct {
	Name    string   `json:"name"`
	Lesson  string   `json:"lesson"`
	Text    string   `json:"text"`
	File    string   `json:"file"`
	Players []player `json:"players"`
	Paths   []path   `json:"paths"`
	// Models are those that the scenario is meant for.
	Models []model `json:"models"`
	// WithBots names a built-in of the same game that has bots, if this is a built-in that has none.
	WithBots string `json:"withBots"`
	// Large is set if the match is played a part at a time. Crowd has, if only some screens are recorded, the two to start with.
	Large bool        `json:"large"`
	Crowd []game.Seat `json:"crowd"`
	// Taught is the lesson that explains this built-in, if it has a name.
	Taught named `json:"taught"`
	// Problem says why the request cannot be played. Only Text and File are then set.
	Problem string `json:"problem"`
}

// player is listed by seat.
type player struct {
	Name   string        `json:"name"`
	Colour string        `json:"colour"`
	Ping   remote.Millis `json:"ping"`
	Jitter remote.Millis `json:"jitter"`
	// Loss is a percentage.
	Loss float64 `json:"loss"`
	// Trace names the log that its link replays, or is empty.
	Trace string `json:"trace"`
	// Missing is set if a recording lacks its screen.
	Missing bool `json:"missing"`
}

type path struct {
	Between [2]game.Seat  `json:"between"`
	Ping    remote.Millis `json:"ping"`
}

type model struct {
	named
	Settings []setting `json:"settings"`
}

type setting struct {
	Name    string `json:"name"`
	Help    string `json:"help"`
	Value   string `json:"value"`
	Allowed string `json:"allowed"`
	Switch  bool   `json:"switch"`
	// Choices is empty for a switch or a quantity.
	Choices []string `json:"choices"`
}

// describe gives the text even of a scenario that is refused, so that the editor can show it.
func (s *Session) describe(r request) (setup, error) {
	if r.Recording != "" {
		return s.describeRecording(r.Recording), nil
	}
	p, err := s.plan(r)
	if err != nil {
		return setup{Text: p.text, File: p.fileName(), Problem: err.Error()}, nil //nolint:nilerr // The problem is part of the answer.
	}
	seated := p.scenario.Seated(p.seed)
	out := setup{Name: seated.Name, Lesson: seated.Lesson, Text: p.text, File: p.fileName(), Paths: []path{}}
	out.describeSize(new(recording.Excerpt{}.Header(seated, "")))
	if r.Text == nil && slices.Contains(s.catalog.Builtins(), r.Scenario) {
		out.WithBots = s.withBots(seated)
		if i := slices.IndexFunc(s.start.Lessons, func(l lesson.Lesson) bool { return l.Base.Scenario == r.Scenario }); i >= 0 {
			out.Taught = named{s.start.Lessons[i].Name, s.start.Lessons[i].Texts[0].Title}
		}
	}
	for seat, entry := range seated.Players {
		link, shown := entry.Link, newPlayer(seat, entry.Name)
		shown.Ping, shown.Jitter, shown.Loss = remote.MillisOf(link.Ping), remote.MillisOf(link.Jitter), float64(link.Loss)/float64(netsim.Percent)
		if logs := link.Recordings(); len(logs) > 0 {
			shown.Trace = logs[0].Name
		}
		out.Players = append(out.Players, shown)
	}
	for _, direct := range seated.Paths {
		out.Paths = append(out.Paths, path{direct.Between, remote.MillisOf(direct.Link.Ping)})
	}
	for _, m := range s.catalog.Models {
		if seated.AppliesTo(m.Name) {
			out.Models = append(out.Models, describeModel(m, seated.Netcode))
		}
	}
	return out, nil
}

func (s *setup) describeSize(header *recording.Header) {
	if s.Large = recording.Large(&header.Roster); recording.Crowd(&header.Roster) {
		seats := header.Recorded()
		s.Crowd = []game.Seat{seats[0], seats[len(seats)-1]}
	}
}

func newPlayer(seat int, name string) player {
	return player{Name: name, Colour: remote.Colour(scene.SeatColour(game.Seat(seat)))}
}

func describeModel(m netcode.Model, values game.Values) model {
	out := model{named{m.Name, m.Summary}, []setting{}}
	for _, s := range m.Settings {
		_, allowed := scenario.DescribeSetting(s)
		out.Settings = append(out.Settings, setting{
			s.Name, s.Help, scenario.SettingText(s, values.Get(s)), allowed, s.Kind == game.SwitchSetting, append([]string{}, s.Choices...),
		})
	}
	return out
}

func hasBots(s *scenario.Scenario) bool {
	return slices.ContainsFunc(s.Players, func(p scenario.Player) bool { return p.Bot != nil })
}

func (s *Session) withBots(played *scenario.Scenario) string {
	if hasBots(played) {
		return ""
	}
	if _, known := s.firstWithBots[played.Game]; !known {
		s.firstWithBots[played.Game] = ""
		for _, builtin := range played.Game.Scenarios {
			if other, err := scenario.Parse(builtin.Name, []byte(builtin.YAML), s.catalog); err == nil && hasBots(other) {
				s.firstWithBots[played.Game] = builtin.Name
				break
			}
		}
	}
	return s.firstWithBots[played.Game]
}

func (s *Session) describeRecording(name string) setup {
	tapes, err := s.recorded(name)
	if err != nil {
		return setup{Problem: err.Error()}
	}
	out := setup{Name: tapes[0].Scenario, Lesson: tapes[0].Lesson, Paths: []path{}}
	for seat, entrant := range tapes[0].Roster.Players {
		shown := newPlayer(seat, entrant.Name)
		shown.Ping, shown.Missing = remote.MillisOf(tapes[0].Presences[seat].Ping), tapes[0].Skips(game.Seat(seat))
		out.Players = append(out.Players, shown)
	}
	out.describeSize(&tapes[0].Header)
	for _, tape := range tapes {
		shown := model{named{Name: tape.Model}, []setting{}}
		if known, err := s.catalog.Pick([]string{tape.Model}); err == nil {
			shown.Summary = known[0].Summary
		}
		out.Models = append(out.Models, shown)
	}
	return out
}

// Package room runs a match that people join and leave as it goes on. Every node is simulated
// here, so each person plays through a link that the host sets, under a model that the host picks.
//
// A Room has no goroutine and no clock. Its caller advances it, and calls one method at a time.
package room

import (
	"fmt"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
)

// The worst link that a host may set. Beyond it a peer model drops its players.
const (
	MaxPing   = time.Second
	MaxJitter = 200 * time.Millisecond
	MaxLoss   = 50 * netsim.Percent
)

// strandedAfter is how long past the timeout peers may confirm nothing, before their world counts as lost.
const strandedAfter = 10 * time.Second

// Room is one match after another, with the same people.
type Room struct {
	catalog scenario.Catalog
	// scenario has every seat, with the links as the host has set them.
	scenario *scenario.Scenario
	model    netcode.Model
	seed     uint64

	match *match.Open
	feed  *recording.Feed
	// confirmedAt is the match's time at its last confirmed tick or newcomer.
	confirmedAt time.Duration
	// trouble is why the match has stopped, or nil.
	trouble error

	seats []seat
	// moves counts the times that a seat was taken or left.
	moves   int
	earlier []Board
}

// New returns an empty room under one of the catalog's models.
func New(c scenario.Catalog, s *scenario.Scenario, model string, seed uint64) (*Room, error) {
	r := &Room{catalog: c, scenario: s.Opened(), seed: seed}
	r.seats = make([]seat, len(r.scenario.Players))
	return r, r.SetModel(model)
}

// Feed returns the screens of the match that is under way.
func (r *Room) Feed() *recording.Feed { return r.feed }

// Models are those that the host may pick. They never change.
func (r *Room) Models() []netcode.Model { return r.catalog.Models }

// Trouble says why the match has stopped, if it has. SetModel starts another.
func (r *Room) Trouble() error { return r.trouble }

// Advance plays on.
func (r *Room) Advance(by time.Duration) {
	if r.trouble != nil {
		return
	}
	r.trouble = r.match.Advance(by)
	silence := r.match.Now() - r.confirmedAt - r.scenario.Netcode.Get(netcode.Timeout).Time
	if r.trouble == nil && silence > strandedAfter && r.count(taken) > 0 {
		r.restartForPeers()
	}
}

// SetModel starts a new match and a new scoreboard. A model that cannot start changes nothing.
func (r *Room) SetModel(name string) error {
	names := netcode.Names(r.catalog.Models)
	if !slices.Contains(names, name) {
		return scenario.Unknown("model", name, names)
	}
	ended := r.Board()
	if err := r.start(r.catalog.Models[slices.Index(names, name)]); err != nil {
		return err
	}
	r.keep(ended)
	for i := range r.seats {
		r.seats[i].tally = tally{}
	}
	return nil
}

func (r *Room) start(model netcode.Model) error {
	// Nobody is seated during the warm-up, so that cannot touch the tallies of the match before.
	feed := recording.NewOpenFeed(r.scenario, model.Name)
	open, err := match.NewOpen(r.scenario, model, r.seed, observer{feed, r})
	if err != nil {
		return err
	}
	r.model, r.match, r.feed, r.confirmedAt, r.trouble = model, open, feed, 0, nil
	r.seed++
	r.rename()
	for at := range game.Seat(len(r.seats)) {
		if r.seats[at].held {
			r.startClient(at)
		}
	}
	return nil
}

// restartForPeers is for when nobody has the world. A server always does.
func (r *Room) restartForPeers() {
	if !r.match.HubSimulates() && r.trouble == nil {
		r.trouble = r.start(r.model)
	}
}

// LinkChange holds the values to replace. The rest of a link stays as the scenario has it.
type LinkChange = scenario.LinkChange

// SetLink changes a seat's link from its next packet, or with [game.Nobody] every seat's.
func (r *Room) SetLink(at game.Seat, change LinkChange) error {
	if at != game.Nobody && !r.has(at) {
		return errNoSuchSeat
	}
	whose := "all"
	if at != game.Nobody {
		whose = r.scenario.Players[at].Name
	}
	var overrides []scenario.Override
	for _, value := range []struct {
		key, unit      string
		is             *int64
		most, eachUnit int64
	}{
		{"ping", "ms", (*int64)(change.Ping), int64(MaxPing), int64(time.Millisecond)},
		{"jitter", "ms", (*int64)(change.Jitter), int64(MaxJitter), int64(time.Millisecond)},
		{"loss", "%", (*int64)(change.Loss), int64(MaxLoss), int64(netsim.Percent)},
	} {
		if value.is == nil {
			continue
		}
		if *value.is < 0 || *value.is > value.most {
			return fmt.Errorf("%s goes from 0 to %d %s", value.key, value.most/value.eachUnit, value.unit)
		}
		text := fmt.Sprintf("%.3f%s", float64(*value.is)/float64(value.eachUnit), value.unit)
		overrides = append(overrides, scenario.Override{Path: whose + "." + value.key, Value: text, Origin: value.key})
	}
	changed, err := r.scenario.With(r.catalog, overrides...)
	if err != nil {
		return err
	}
	r.scenario = changed
	for each := range game.Seat(len(r.seats)) {
		if at == each || at == game.Nobody {
			r.match.Relink(changed, each)
			r.feed.Relinked(changed, each)
		}
	}
	return nil
}

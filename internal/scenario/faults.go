package scenario

import (
	"cmp"
	"slices"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

const maxFaults = 1000

func (t *table) faults() codec {
	return listOf(&t.Faults, maxFaults, t.fault).then(func(cursor) error {
		slices.SortStableFunc(t.Faults, func(a, b Fault) int { return cmp.Compare(a.At, b.At) })
		return nil
	})
}

func (t *table) fault(f *Fault, _ int) codec {
	return record(
		// When it starts.
		field{"at", number(&f.At, times, 0, maxDuration)},
		// How long it lasts. An outage, a hold and a freeze need it.
		field{"for", moment(&f.For)},
		// The time over which a link ramps to its new values.
		field{"over", moment(&f.Over)},
		// A player's name, or `server`, which under a peer model is the relay.
		field{"node", t.node(&f.Node)},
		// Packets sent meanwhile are lost, on direct paths too. Up is towards the hub.
		field{"outage", direction(&f.Outage)},
		// Packets sent meanwhile all leave when it ends.
		field{"hold", direction(&f.Hold)},
		// New values for a player's link to the hub.
		field{"link", optional(&f.Link, LinkChange{}, linkChange)},
		// The node does nothing, as in a hitch.
		field{"freeze", toggle(&f.Freeze).writtenIf(f.Freeze)},
		// A value to spoil in a player's own world, which only the peer models notice. Each game lists those it has.
		field{"corrupt", t.onlyIf(len(t.Game.Corruptible) > 0, "fields to corrupt", choice(&f.Corrupt, "field", t.Game.Corruptible))},
	).then(f.check)
}

func (f *Fault) check(at cursor) error {
	kinds := 0
	for _, stated := range []bool{f.Outage != 0, f.Hold != 0, f.Link != nil, f.Freeze, f.Corrupt != ""} {
		if stated {
			kinds++
		}
	}
	lasts := f.Outage != 0 || f.Hold != 0 || f.Freeze
	switch {
	case kinds != 1:
		return at.errorf("a fault needs exactly one of outage, hold, link, freeze: true or corrupt; list each fault by itself")
	case at.get("at") == nil:
		return at.errorf("a fault needs a time; add one, as in at: 2s")
	case at.get("node") == nil:
		return at.errorf("a fault needs a node; add node: with a player's name or server")
	case lasts && at.get("for") == nil:
		return at.errorf("this fault needs a length; add one, as in for: 500ms")
	case lasts && f.For == 0:
		return at.at("for").errorf("this fault needs a length; use 1ms or more")
	case f.Corrupt != "" && f.For != 0:
		return at.at("for").errorf("corrupt happens once; remove for")
	case f.Link == nil && f.Over != 0:
		return at.at("over").errorf("only a link change can ramp; remove over")
	case !lasts && f.Node == netcode.Hub:
		return at.at("node").errorf("the server can have an outage, a hold or a freeze; name a player for this fault")
	case f.Link != nil && *f.Link == LinkChange{}:
		return at.at("link").errorf("changes nothing; give a ping, jitter or loss")
	}
	return nil
}

func (t *table) node(seat *game.Seat) codec {
	return codec{
		read: func(at cursor) (err error) {
			if *seat, err = t.seatOf(at, append(t.playerNames(), server)); int(*seat) == len(t.Players) {
				*seat = netcode.Hub
			}
			return err
		},
		write: func() *node {
			if *seat == netcode.Hub {
				return newScalar(server)
			}
			return newScalar(t.names[*seat])
		},
	}
}

func direction(d *Direction) codec {
	words := []string{0: "", Up: "up", Down: "down", Both: "both"}
	word := words[*d]
	return choice(&word, "direction", words[Up:]).then(func(cursor) error {
		*d = Direction(slices.Index(words, word))
		return nil
	})
}

func linkChange(l *LinkChange) codec {
	return record(
		// The new round trip.
		field{"ping", optional(&l.Ping, 0, ping)},
		// The new jitter, in both directions.
		field{"jitter", optional(&l.Jitter, 0, jitter)},
		// The new loss, in both directions.
		field{"loss", optional(&l.Loss, 0, loss)},
	)
}

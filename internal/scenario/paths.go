package scenario

import (
	"slices"
	"strconv"

	"github.com/synclab-dev/synclab/game"
)

// Path is a direct link between two players. Its Up is from the first to the second.
type Path struct {
	Between [2]game.Seat
	Link    Link
}

// Joins reports whether the path is between those two, in either order.
func (p *Path) Joins(a, b game.Seat) bool {
	return p.Between == [2]game.Seat{a, b} || p.Between == [2]game.Seat{b, a}
}

// Peers returns, by seat, those to whom each player has a path. It returns nil if there are no paths.
func (s *Scenario) Peers() []game.SeatSet {
	if len(s.Paths) == 0 {
		return nil
	}
	peers := make([]game.SeatSet, len(s.Players))
	for _, path := range s.Paths {
		a, b := path.Between[0], path.Between[1]
		peers[a], peers[b] = peers[a].With(b), peers[b].With(a)
	}
	return peers
}

// Links returns the players' links, and then the paths'.
func (s *Scenario) Links() (links []Link) {
	for _, player := range s.Players {
		links = append(links, player.Link)
	}
	for _, path := range s.Paths {
		links = append(links, path.Link)
	}
	return links
}

func (t *table) paths() codec {
	return listOf(&t.Paths, fewPlayers*(fewPlayers-1)/2, func(p *Path, index int) codec {
		return record(
			// Two players, as in `[P1, P2]`.
			field{"between", t.pair(&p.Between)},
			// The link between them. Its `up` is from the first to the second.
			field{"link", t.link(&p.Link)},
		).then(func(at cursor) error {
			a, b := p.Between[0], p.Between[1]
			if a == b {
				return at.errorf("a path joins two players, as in {between: [%s, %s], link: {ping: 80ms}}", t.names[0], t.names[1])
			}
			if slices.ContainsFunc(t.Paths[:index], func(earlier Path) bool { return earlier.Joins(a, b) }) {
				return at.errorf("%s and %s have a path already; remove one of the two", t.names[a], t.names[b])
			}
			return nil
		})
	})
}

func (t *table) pair(seats *[2]game.Seat) codec {
	return codec{
		read: func(at cursor) (err error) {
			if at.shape != list || len(at.children) != len(seats) {
				return at.unlike("two players, as in [" + t.names[0] + ", " + t.names[1] + "]")
			}
			for i, name := range at.children {
				if seats[i], err = t.seatOf(at.on(name), t.playerNames()); err != nil {
					return err
				}
			}
			return nil
		},
		write: func() *node { return newList(newScalar(t.names[seats[0]]), newScalar(t.names[seats[1]])) },
	}
}

// everyPath gives each pair of players a path if it has none, and returns the keys to that part of every path's link.
func (s *Scenario) everyPath(root *node, keys []string) (all [][]string) {
	paths := root.get("paths")
	if paths == nil || paths.shape != list {
		paths = newList()
		root.remove("paths")
		root.put(newScalar("paths"), paths)
	}
	joined := map[[2]string]bool{}
	for _, path := range paths.children {
		if pair := path.get("between"); pair != nil && len(pair.children) == 2 {
			a, b := pair.children[0].text, pair.children[1].text
			joined[[2]string{a, b}], joined[[2]string{b, a}] = true, true
		}
	}
	for i, a := range s.Players {
		for _, b := range s.Players[i+1:] {
			if !joined[[2]string{a.Name, b.Name}] {
				path := &node{shape: mapping}
				path.put(newScalar("between"), newList(newScalar(a.Name), newScalar(b.Name)))
				paths.children = append(paths.children, path)
			}
		}
	}
	if len(keys) > 0 && keys[0] == "link" {
		keys = keys[1:]
	}
	for i := range paths.children {
		all = append(all, append([]string{"paths", strconv.Itoa(i + 1), "link"}, keys...))
	}
	return all
}

package soak

import (
	"cmp"
	"math/rand/v2"

	"github.com/synclab-dev/synclab/game"
)

const (
	// fewPlayers is the most that an ordinary match has.
	fewPlayers = 16
	// One seed in largeOdds is a large match, which costs as much as a dozen or two others.
	largeOdds = 125
)

// crowd is what a large match has in place of the usual draws.
type crowd struct {
	monsters int
	// Among a hundred players someone would always draw the worst link, join late and cheat, and the match would take
	// long to settle. So the match has a highest ping, and only one player in restless may come, go or cheat.
	highestPing, restless int
}

// enlarge gives a few seeds many players, many monsters or both, as far as the game allows. It draws from a stream of its own.
func (d *generator) enlarge(seed uint64) {
	own := &generator{Rand: rand.New(rand.NewPCG(seed, 0xb166))}
	most := cmp.Or(d.game.MaxPlayers, game.MaxPlayers)
	if !own.oneIn(largeOdds) || most <= fewPlayers && !d.game.Monsters {
		return
	}
	// Most are near the lower end, and some are at the limit itself.
	upTo := func(least, most int) int {
		if own.oneIn(12) {
			return most
		}
		return least + own.IntN(1+(most-least)/oneOf(own, 1, 2, 4, 8))
	}
	d.crowd = &crowd{highestPing: oneOf(own, 100, 100, 300, 300, 900), restless: oneOf(own, 1, 4, 16)}
	d.players, d.busy, d.pressGap = min(2+own.IntN(3), most), 1000+own.IntN(2000), oneOf(own, 150, 300, 1000)
	if d.game.Monsters && (most <= fewPlayers || own.oneIn(2)) {
		d.crowd.monsters = upTo(2, game.MaxMonsters)
	}
	if most > fewPlayers && (d.crowd.monsters == 0 || own.oneIn(5)) {
		d.players = upTo(fewPlayers+1, most)
	}
	d.playsOn = d.players <= 2*fewPlayers && own.oneIn(6)
}

// isRestless reports whether the next player may come, go or cheat.
func (d *generator) isRestless() bool {
	return d.players <= fewPlayers || d.oneIn(d.crowd.restless)
}

package shooter

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// stick is a choice of [Move].
type stick int

const rest stick = 0

// pushes has the direction of each stick.
var pushes = [...]game.Point{{}, {X: -1}, {X: 1}, {Y: -1}, {Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: 1}}

// motion is a body's movement at an instant.
type motion struct {
	// Velocity is a second's travel.
	Pos, Velocity game.Point
	Stick         stick
	At            game.Time
}

const second = game.Time(time.Second / time.Microsecond)

// mover holds the rules of movement.
type mover struct {
	arena *game.Arena
	rate  game.Rate
	// wishes has the velocity that each stick asks for.
	wishes [len(pushes)]game.Point
	// acceleration and friction are a second's change in speed.
	acceleration, friction int64
	// margin is how far a centre keeps from walls. Any body fits a passage of one tile.
	margin game.Length
}

func newMover(setup *game.Setup, r *rules) mover {
	perSecond := func(over time.Duration) int64 { return max(int64(r.Speed)*int64(second)/over.Microseconds(), 1) }
	m := mover{
		arena: setup.Arena, rate: setup.Rate, margin: min(r.Radius, game.TileSize*2/5),
		acceleration: perSecond(r.Acceleration), friction: perSecond(r.Friction),
	}
	for s, push := range pushes {
		m.wishes[s] = push.Scale(int64(game.MaxLength), 1).Resize(game.Length(r.Speed))
	}
	return m
}

// run moves on to a time. It cuts the way at each tick's end, so the result depends only
// on when the stick changed, and not on how many ticks one call covers.
func (g *mover) run(m *motion, until game.Time) {
	for tick := g.rate.TickAt(m.At + 1); m.At < until; tick++ {
		if m.Stick == rest && m.Velocity == (game.Point{}) {
			m.At = until
			return
		}
		end := min(g.rate.TimeOf(tick), until)
		g.slide(m, g.accelerate(m, int64(end-m.At)))
		m.At = end
	}
}

// accelerate takes the velocity straight towards the stick's wish for some microseconds, and returns the travel.
func (g *mover) accelerate(m *motion, span int64) game.Point {
	was, wish := m.Velocity, g.wishes[m.Stick]
	if was == wish {
		return wish.Scale(span, int64(second))
	}
	rate := g.acceleration
	if m.Stick == rest {
		rate = g.friction
	} else if was.Dot(wish) < 0 {
		rate = max(rate, g.friction)
	}
	gap := was.Sub(wish)
	needed := int64(gap.Len())*int64(second)/rate + 1
	changing := min(span, needed)
	m.Velocity = wish.Add(gap.Scale(needed-changing, needed))
	return was.Add(m.Velocity).Scale(changing, 1).Add(wish.Scale(2*(span-changing), 1)).Scale(1, 2*int64(second))
}

// slide travels along each axis as far as the walls allow, and loses the speed that a wall stops.
func (g *mover) slide(m *motion, travel game.Point) {
	if travel.X != 0 {
		free := g.room(m.Pos.X, m.Pos.Y, travel.X, g.arena.Low.X, g.arena.High.X, false)
		if m.Pos.X += free; free != travel.X {
			m.Velocity.X = 0
		}
	}
	if travel.Y != 0 {
		free := g.room(m.Pos.Y, m.Pos.X, travel.Y, g.arena.Low.Y, g.arena.High.Y, true)
		if m.Pos.Y += free; free != travel.Y {
			m.Velocity.Y = 0
		}
	}
}

// room returns how much of a travel along one axis is free. A body that starts within the margin can only leave it.
func (g *mover) room(along, across, travel, low, high game.Length, vertical bool) game.Length {
	way, edge := game.Length(1), high
	if travel < 0 {
		way, edge = -1, low
	}
	free := min(way*travel, way*(edge-along)-g.margin)
	if g.arena.Rows > 0 {
		for tile := tileOf(along) + int(way); ; tile += int(way) {
			gap := way*(game.Length(tile)*game.TileSize-along) - game.TileSize/2 - g.margin
			if gap >= free {
				break
			}
			if g.wall(tile, tileOf(across-g.margin), vertical) || g.wall(tile, tileOf(across+g.margin-1), vertical) {
				free = gap
			}
		}
	}
	return way * max(free, 0)
}

func (g *mover) wall(along, across int, vertical bool) bool {
	if vertical {
		return g.arena.Wall(across, along)
	}
	return g.arena.Wall(along, across)
}

// tileOf returns the row or column of a coordinate that is at most a tile outside the map.
func tileOf(l game.Length) int { return int((l+game.TileSize*3/2)/game.TileSize) - 1 }

// longestBackdate bounds the work of one command. No server grants as much.
const longestBackdate = 3 * second

// motionAt returns a living body's motion at a time, or at its last turn if that is later.
func (g *simulation) motionAt(b *body, seat game.Seat, t game.Time) motion {
	m := b.motion
	if t < m.At {
		m = b.Turn
		if g.past != nil {
			// A snapshot from before the turn was known shows a path that was taken back.
			if older, _ := g.past.Around(t); older.Tick >= b.TurnedIn && g.Rate.TimeOf(older.Tick) <= t {
				m = stateOf(older).Bodies[seat].motion
			}
		}
		if b.At-m.At > longestBackdate {
			return b.motion
		}
	}
	g.run(&m, t)
	return m
}

// steer changes the stick as of a time, and leaves the body at that time. The dead hold a stick too, for their next life.
func (g *simulation) steer(b *body, seat game.Seat, to stick, t game.Time, tick game.Tick) {
	if to == b.Stick {
		return
	}
	if b.alive() {
		b.motion = g.motionAt(b, seat, t)
	}
	b.Stick = to
	b.Turn, b.TurnedIn = b.motion, tick
}

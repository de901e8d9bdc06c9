package shooter

import (
	"slices"

	"github.com/synclab-dev/synclab/game"
)

type tile struct{ column, row int }

func tileAt(p game.Point, arena *game.Arena) tile {
	return tile{min(max(tileOf(p.X), 0), arena.Columns-1), min(max(tileOf(p.Y), 0), arena.Rows-1)}
}

func (t tile) centre() game.Point {
	return game.Point{X: game.Length(t.column) * game.TileSize, Y: game.Length(t.row) * game.TileSize}
}

func (t tile) beside(push game.Point) tile { return tile{t.column + int(push.X), t.row + int(push.Y)} }

// router leads a bot from tile to tile. A [game.Pathfinder] cuts corners too finely for a body with a width.
type router struct {
	arena *game.Arena
	goal  tile
	// steps has each tile's distance from the goal, plus one, or 0 if there is no way or the flood
	// has not come so far. The flood has reached the tiles in queue, and spread from so many of them.
	steps  []int32
	queue  []tile
	spread int
}

// next returns where to head for on the way to a goal, or from if there is no way.
// Of two ways that are as short, it takes the one that is nearer to a straight line.
func (r *router) next(from, goal game.Point) game.Point {
	here, there := tileAt(from, r.arena), tileAt(goal, r.arena)
	if r.arena.Rows == 0 || here == there {
		return goal
	}
	if r.steps == nil || there != r.goal {
		r.restart(there)
	}
	r.floodPast(here)
	best, fewest := from, r.stepsFrom(here)
	for _, push := range pushes[1:] {
		to := here.beside(push)
		if !r.floor(to) || !r.floor(tile{to.column, here.row}) || !r.floor(tile{here.column, to.row}) {
			continue
		}
		if steps := r.stepsFrom(to); steps < fewest || steps == fewest && best != from && to.centre().Sub(goal).Len() < best.Sub(goal).Len() {
			best, fewest = to.centre(), steps
		}
	}
	return best
}

func (r *router) floor(t tile) bool {
	return t.column >= 0 && t.row >= 0 && t.column < r.arena.Columns && t.row < r.arena.Rows && !r.arena.Wall(t.column, t.row)
}

func (r *router) stepsFrom(t tile) int32 { return r.steps[t.row*r.arena.Columns+t.column] }

func (r *router) restart(goal tile) {
	if r.steps == nil {
		r.steps = make([]int32, r.arena.Columns*r.arena.Rows)
	}
	for _, t := range r.queue {
		r.steps[t.row*r.arena.Columns+t.column] = 0
	}
	r.goal, r.spread = goal, 0
	r.steps[goal.row*r.arena.Columns+goal.column], r.queue = 1, append(r.queue[:0], goal)
}

// floodPast goes only until the tiles round here have their steps, so a large map costs no more than a small one.
func (r *router) floodPast(here tile) {
	for ; r.spread < len(r.queue); r.spread++ {
		from := r.queue[r.spread]
		if steps := r.stepsFrom(here); steps > 0 && r.stepsFrom(from) > steps+1 {
			return
		}
		for _, push := range pushes[1:5] {
			if to := from.beside(push); r.floor(to) && r.stepsFrom(to) == 0 {
				r.steps[to.row*r.arena.Columns+to.column], r.queue = r.stepsFrom(from)+1, append(r.queue, to)
			}
		}
	}
}

// stickFor returns the stick that pushes along each axis on which an offset is longer than slack.
func stickFor(offset game.Point, slack game.Length) stick {
	sign := func(l game.Length) game.Length {
		if abs(l) <= slack {
			return 0
		}
		return l / abs(l)
	}
	return stick(slices.Index(pushes[:], game.Point{X: sign(offset.X), Y: sign(offset.Y)}))
}

// stickAlong returns the stick nearest to a direction. The tangent of half a sector is about 2/5.
func stickAlong(direction game.Point) stick {
	return stickFor(direction, max(abs(direction.X), abs(direction.Y))*2/5)
}

func (s stick) opposite() stick { return stickFor(game.Point{}.Sub(pushes[s]), 0) }

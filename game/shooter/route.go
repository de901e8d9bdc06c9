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
	// steps has each tile's distance from the goal, plus one, or 0 if there is no way.
	steps []int32
	queue []tile
}

// next returns where to head for on the way to a goal, or from if there is no way.
// Of two ways that are as short, it takes the one that is nearer to a straight line.
func (r *router) next(from, goal game.Point) game.Point {
	here, there := tileAt(from, r.arena), tileAt(goal, r.arena)
	if r.arena.Rows == 0 || here == there {
		return goal
	}
	if r.steps == nil || there != r.goal {
		r.flood(there)
	}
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

func (r *router) flood(goal tile) {
	r.goal, r.steps = goal, append(r.steps[:0], make([]int32, r.arena.Columns*r.arena.Rows)...)
	r.steps[goal.row*r.arena.Columns+goal.column], r.queue = 1, append(r.queue[:0], goal)
	for i := 0; i < len(r.queue); i++ {
		for _, push := range pushes[1:5] {
			if to := r.queue[i].beside(push); r.floor(to) && r.stepsFrom(to) == 0 {
				r.steps[to.row*r.arena.Columns+to.column], r.queue = r.stepsFrom(r.queue[i])+1, append(r.queue, to)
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

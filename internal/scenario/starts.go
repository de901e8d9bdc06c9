package scenario

import "github.com/synclab-dev/synclab/game"

// fewPlayers is the most that start in a circle, and the least seats of a match that is open to all.
const fewPlayers = 16

// defaultStart spreads a few players evenly round the middle of the arena, and more in a grid over all of it.
func defaultStart(arena *game.Arena, seat, players int) game.Point {
	offset := onCircle(seat * fewPlayers / players)
	if players > fewPlayers {
		offset = onGrid(seat, players)
	}
	return placeIn(arena, game.Point{X: 500 + offset.X, Y: 500 + offset.Y})
}

// onCircle and onGrid return offsets from the middle, in thousandths of the arena's size.
func onCircle(sixteenths int) game.Point {
	quarter := [...]game.Point{{X: -275}, {X: -254, Y: -105}, {X: -194, Y: -194}, {X: -105, Y: -254}}
	offset := quarter[sixteenths%4]
	for range sixteenths / 4 {
		offset = offset.Across()
	}
	return offset
}

// onGrid scatters neighbouring seats, whose pings may be alike.
func onGrid(seat, players int) game.Point {
	const stride = 131 // A prime above any number of players, so that each cell is taken once.
	columns := ceilRoot(players)
	rows, cell := (players+columns-1)/columns, seat*stride%players
	return game.Point{X: game.Length((cell%columns*1000+500)/columns - 500), Y: game.Length((cell/columns*1000+500)/rows - 500)}
}

func ceilRoot(n int) (root int) {
	for root*root < n {
		root++
	}
	return root
}

// placeIn returns where a body can stand, near a point in thousandths of the arena's size.
func placeIn(arena *game.Arena, at game.Point) game.Point {
	size := arena.High.Sub(arena.Low)
	place := arena.Low.Add(game.Point{X: size.X * at.X / 1000, Y: size.Y * at.Y / 1000})
	if arena.Rows == 0 {
		return place
	}
	return nearestFloor(arena, place)
}

// nearestFloor returns the centre of the map's floor tile that is nearest to p.
func nearestFloor(arena *game.Arena, p game.Point) (nearest game.Point) {
	column, row := int(p.X/game.TileSize), int(p.Y/game.TileSize)
	// Each round looks twice as far, until no tile beyond could be nearer.
	for far := 2; ; far *= 2 {
		least := int64(-1)
		for r := max(row-far, 0); r <= min(row+far, arena.Rows-1); r++ {
			for c := max(column-far, 0); c <= min(column+far, arena.Columns-1); c++ {
				centre := game.Point{X: game.Length(c) * game.TileSize, Y: game.Length(r) * game.TileSize}
				if gap := centre.Sub(p); !arena.Wall(c, r) && (least < 0 || gap.Dot(gap) < least) {
					nearest, least = centre, gap.Dot(gap)
				}
			}
		}
		if beyond := int64(far) * int64(game.TileSize); least >= 0 && least < beyond*beyond {
			return nearest
		}
	}
}

// defaultRoute is a patrol between three places, which depend only on the monster's number.
func defaultRoute(arena *game.Arena, index int) []game.Point {
	random, route := game.Random(game.Scramble(uint64(index))), make([]game.Point, 3)
	for i := range route {
		route[i] = placeIn(arena, game.Point{X: game.Length(random.Below(1001)), Y: game.Length(random.Below(1001))})
	}
	return route
}

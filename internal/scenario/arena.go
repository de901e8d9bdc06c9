package scenario

import (
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/game"
)

// tiling is a square map that repeats a pattern until it has so many tiles for each player.
type tiling struct {
	pattern, made *game.Arena
	tilesEach     int
}

func (g tiling) side(players int) int { return ceilRoot(g.tilesEach * players) }

// grows reports whether the map is still the one that its tiling makes.
func (s *Scenario) grows() bool {
	return s.tiling.made == s.Arena && s.tiling.side(len(s.Players)) == s.Arena.Rows
}

func (t *table) arena() codec {
	rows, g := tiles(&t.Arena), &t.tiling
	tiled := record(
		// Rows that are repeated to fill a square map.
		field{"repeat", tiles(&g.pattern)},
		// How many tiles that map has for each player.
		field{"tiles_each", number(&g.tilesEach, counts, 1, game.MaxTiles*game.MaxTiles)},
	)
	c := rows.writtenIf(t.Arena.Rows > 0)
	if t.grows() {
		c = tiled
	}
	c.read = func(at cursor) (err error) {
		if at.shape != mapping {
			return rows.read(at)
		}
		if err := tiled.read(at); err != nil {
			return err
		}
		side := g.side(max(t.playerCount, 1))
		switch {
		case g.pattern == nil || side == 0:
			return at.errorf(`a map that grows needs both keys, as in {repeat: ["#..", "..."], tiles_each: 30}`)
		case side > game.MaxTiles:
			return at.errorf("%d tiles for each of %d players make %d rows, and a map has at most %d; lower tiles_each", g.tilesEach, t.playerCount, side, game.MaxTiles)
		}
		if g.made, err = game.ParseArena(repeated(g.pattern, side, side)); err != nil {
			return at.errorf("%w", err)
		}
		t.Arena = g.made
		return nil
	}
	return c
}

// tiles is a map as rows of text.
func tiles(arena **game.Arena) codec {
	return codec{
		read: func(at cursor) (err error) {
			if at.isNone() {
				return nil
			}
			var rows []string
			for row := range strings.Lines(at.text) {
				rows = append(rows, strings.TrimSpace(row))
			}
			if len(rows) == 1 && strings.Contains(rows[0], " ") {
				return at.unlike(`a list of rows in quotes, as in ["#..", "..."]`)
			}
			for _, row := range at.children {
				if row.shape != scalar || at.shape != list {
					return at.on(row).unlike(`each row in quotes, as in "#..#"; a bare # starts a comment`)
				}
				rows = append(rows, row.text)
			}
			if *arena, err = game.ParseArena(rows); err != nil {
				return at.errorf("%w", err)
			}
			return nil
		},
		write: func() *node {
			n := newList()
			for _, row := range repeated(*arena, (*arena).Columns, (*arena).Rows) {
				n.children = append(n.children, newScalar(row))
			}
			return n
		},
	}
}

func repeated(pattern *game.Arena, columns, rows int) (text []string) {
	for row := range rows {
		line := slices.Repeat([]byte{'.'}, columns)
		for column := range line {
			if pattern.Wall(column%pattern.Columns, row%pattern.Rows) {
				line[column] = '#'
			}
		}
		text = append(text, string(line))
	}
	return text
}

package scene

import (
	"math"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// pane draws one scene.
type pane struct {
	canvas
	paneState
	surface  *surface
	roster   *roster
	field    box
	viewport viewport
	placer   labelPlacer
	// painting is nil in the default drawing.
	painting painting
}

// viewportFor returns the viewport of a pane. The default drawing needs room at the edge for a body's rays and a goal's flag.
func (c canvas) viewportFor(roster *roster, framing, field box) viewport {
	if roster.painted() {
		return fit(framing, field.Grow(-1))
	}
	field = field.Grow(-1 - rayReach*c.zoom)
	field.CutTop((flagHeight - rayReach) * c.zoom)
	if roster.large {
		return fit(framing, field).keptOn(arenaBox(roster.Arena), field)
	}
	return fit(framing, field)
}

func (p *surface) drawField(s paneState, roster *roster, framing, field box) {
	viewport := p.viewportFor(roster, framing, field)
	p.fill(field, edgeInk)
	field = field.Grow(-1)
	pane := pane{
		canvas: p.within(field), paneState: s, surface: p, roster: roster, field: field,
		viewport: viewport, placer: labelPlacer{field: field.Grow(-1), gap: 2 * p.zoom},
	}
	switch {
	case !s.Ready:
		pane.drawBlank()
		return
	case !roster.painted():
		pane.drawFromAbove()
	default:
		if err := pane.drawPainted(); err != nil {
			pane.drawFromAbove()
			pane.notice("painter failed: "+plain(err.Error()), p.tag, ground, alarmInk)
		}
	}
	pane.drawOverview()
	pane.drawTags()
}

// drawFromAbove is the drawing of a game that has no painter.
func (p *pane) drawFromAbove() {
	p.drawArena()
	for seat := range game.Seat(len(p.Bodies)) {
		p.drawWalk(seat)
	}
	for i := range game.Seat(len(p.Bodies)) {
		if p.roster.large {
			p.drawBody(game.Seat(len(p.Bodies)) - 1 - i) // The players come last, or an army would bury them.
		} else {
			p.drawBody(i)
		}
	}
	p.drawFollowed()
	p.drawMarks()
	p.drawHitboxes()
	for seat := range game.Seat(len(p.ghosts())) {
		p.drawGhost(seat)
	}
	for _, attack := range p.Attacks {
		switch {
		case p.culled(attack.From, attack.Pos):
		case p.distant() && !p.chosen(attack.Attacker):
			p.line(p.viewport.show(attack.From), p.viewport.show(attack.Pos), pen{ink: pale(p.roster.ink(attack.Attacker), 0.7), width: 0.6})
		case p.roster.projectiles():
			p.drawProjectile(attack)
		case hitscan(&p.roster.Setup):
			p.drawTracer(attack)
		default:
			p.drawBlow(attack)
		}
	}
}

func (p *pane) drawBlank() {
	text := "no world to show yet"
	if p.gone {
		text = p.roster.Name(p.viewer) + " has left"
	} else if p.skipped {
		text = "this screen is not recorded"
	}
	p.fill(p.field, beyond)
	face := p.surface.body
	p.surface.text(text, face, quietInk, display.Around(p.field.Centre(), xy(min(face.Width(text), p.field.Size().X), face.Height)))
}

func (p *pane) drawArena() {
	arena, tile := p.roster.Arena, game.TileSize.Units()*p.viewport.scale
	floor := p.viewport.showBox(arenaBox(arena))
	// One corner of the open field would look like an obstacle, so its edge is drawn whole or not at all.
	if arena.Columns > 0 || p.field.Holds(floor) {
		p.fill(p.field, beyond)
		p.fill(floor.Grow(1), wallInk)
	} else {
		floor = p.field
	}
	p.fill(floor, ground)

	// Grid lines give the eye something to compare positions by, from pane to pane.
	corner, step := p.viewport.origin.Minus(xy(tile, tile).Times(0.5)), tile
	for step < 12*p.zoom {
		step *= 2
	}
	if p.distant() && arena.Columns > 0 {
		p.drawWalls()
		return
	}
	grid, field := p.within(floor), p.field
	for x := field.Low.X + math.Mod(corner.X-field.Low.X, step); x < field.High.X; x += step {
		grid.fill(box{Low: xy(x, field.Low.Y), High: xy(x+1, field.High.Y)}, gridInk)
	}
	for y := field.Low.Y + math.Mod(corner.Y-field.Low.Y, step); y < field.High.Y; y += step {
		grid.fill(box{Low: xy(field.Low.X, y), High: xy(field.High.X, y+1)}, gridInk)
	}
	p.drawWalls()
}

func (p *pane) drawWalls() {
	arena, tile := p.roster.Arena, game.TileSize.Units()*p.viewport.scale
	corner := p.viewport.origin.Minus(xy(tile, tile).Times(0.5))
	for row := range arena.Rows {
		for column := range arena.Columns {
			low := xy(float64(column), float64(row))
			area := box{Low: corner.Plus(low.Times(tile)), High: corner.Plus(low.Plus(xy(1, 1)).Times(tile))}
			switch {
			case !arena.Wall(column, row), p.roster.large && !area.Overlaps(p.field):
			case p.distant():
				p.fill(area, gridInk) // Or the walls would hide the dots.
			default:
				p.fill(area, wallInk)
				p.placer.scenery = append(p.placer.scenery, area.Grow(-p.placer.gap))
			}
		}
	}
}

func (p *pane) figure(seat game.Seat, pos game.Point) figure {
	const leastRadius = 3.5
	return figure{p.canvas, p.viewport.show(pos), max(p.roster.radius.Units()*p.viewport.scale, leastRadius*p.zoom), p.roster.ink(seat)}
}

// fewPlayers is the most that are not a crowd.
const fewPlayers = 4

// featured reports whether a body's details are drawn. A crowd's would bury the
// players, so there a screen shows only its own.
func (p *pane) featured(seat game.Seat) bool {
	return len(p.roster.Players)-p.emptySeats(p.roster) <= fewPlayers || seat == p.viewer
}

func (p *pane) walking(seat game.Seat) bool {
	body := &p.Bodies[seat]
	return body.Alive() && body.Goal != body.Pos && p.roster.isPlayer(seat) && p.featured(seat)
}

func (p *pane) drawWalk(seat game.Seat) {
	if !p.walking(seat) {
		return
	}
	body := &p.Bodies[seat]
	f, goal := p.figure(seat, body.Pos), p.viewport.show(body.Goal)
	from := f.centre
	for _, corner := range p.roster.path(body.Pos, body.Goal) {
		// Drawn from the far end, so that the dots stand still as the body walks.
		p.line(p.viewport.show(corner), from, pen{ink: pale(f.ink, 0.2), width: 1.2, dash: 1.5})
		from = p.viewport.show(corner)
	}
	p.goal(goal, f.ink)
	p.placer.scenery = append(p.placer.scenery, p.flag(seat))
}

func (p *pane) flag(seat game.Seat) box {
	return display.Around(p.viewport.show(p.Bodies[seat].Goal).Plus(xy(3, -5).Times(p.zoom)), xy(10, 14).Times(p.zoom))
}

func (p *pane) drawBody(seat game.Seat) {
	body := &p.Bodies[seat]
	f := p.figure(seat, body.Pos)
	switch {
	case !body.Present, p.culled(body.Pos, body.Pos):
		return
	case p.distant() && !p.chosen(seat):
		p.dot(p.canvas, seat, f.centre, 2.2*p.zoom)
		return
	case p.roster.large && p.roster.isMonster(seat) && body.Alive() && p.wounds[seat] == 0:
		f.oneOfMany()
		return
	case !body.Alive():
		f.corpse()
	case p.roster.isMonster(seat):
		f.monster()
	case p.roster.isProp(seat):
		f.prop()
	case seat == p.viewer:
		f.owner()
	default:
		f.player()
	}
	if p.roster.crowd && p.chosen(seat) {
		f.ring(f.centre, f.radius+chosenRing*p.zoom, pen{ink: f.ink, width: 1.5})
	}
	if p.roster.uses.aim && body.Alive() && p.roster.isPlayer(seat) {
		f.barrel(body.Pose)
	}
	if p.wounds[seat] > 0 {
		f.hurt()
	}
	p.placer.bodies = append(p.placer.bodies, f.bounds())
}

func (p *pane) drawGhost(seat game.Seat) {
	if body := &p.ghosts()[seat]; !body.Alive() || p.roster.isMonster(seat) || p.culled(body.Pos, body.Pos) || p.distant() && !p.chosen(seat) {
		return
	}
	ghost := p.figure(seat, p.ghosts()[seat].Pos)
	ghost.ghost()
	// A thread says whose ghost it is, once it no longer touches its body.
	apart := p.viewport.show(p.Bodies[seat].Pos).Minus(ghost.centre)
	if p.Bodies[seat].Present && apart.Length() > 2*ghost.radius {
		edge := display.Polar(apart.Angle(), ghost.radius)
		p.line(ghost.centre.Plus(edge), ghost.centre.Plus(apart).Minus(edge), pen{ink: pale(ghost.ink, 0.3), width: 0.8})
	}
}

// drawMarks draws the marks that have a place. The words come with the tags.
func (p *pane) drawMarks() {
	for _, mark := range p.marks {
		then := p.figure(mark.Seat, mark.Place)
		switch {
		case !p.noticed(mark):
		case rewinds(mark):
			bounds := p.bounds(mark.Seat, mark.Place)
			if p.painting != nil {
				then.centre, then.radius = bounds.Centre(), min(bounds.Size().X, bounds.Size().Y)/2
			}
			then.rewound()
			p.placer.scenery = append(p.placer.scenery, bounds)
		case mark.Kind == recording.Warped, mark.Kind == recording.Corrected && p.featured(mark.Seat):
			p.line(then.centre, p.viewport.show(p.Bodies[mark.Seat].Pos), pen{ink: quietInk, width: 1})
			p.drawIcon(iconOf(mark), then.centre)
		}
	}
}

// noticed reports whether a mark is drawn. In a large match, its body must be there to see.
func (p *pane) noticed(mark recording.Mark) bool {
	body := &p.Bodies[mark.Seat]
	return !p.roster.large || body.Present && !p.culled(body.Pos, body.Pos) && (!p.distant() || p.chosen(mark.Seat))
}

func (p *pane) drawProjectile(shot game.DrawnAttack) {
	tip, heading, ink := p.viewport.show(shot.Pos), units(shot.To.Sub(shot.From)).Angle(), seatInk(shot.Attacker)
	switch inView := p.field.Grow(-2 * p.zoom); {
	case !inView.Has(tip):
		if !shot.Landed {
			p.line(p.viewport.show(shot.From), tip, pen{ink: pale(ink, 0.55), width: 0.8})
			p.strayedArrow(inView.Nearest(tip), heading, ink)
		}
	case shot.Victim != game.Nobody:
		p.struckArrow(tip, heading, ink)
		p.placer.scenery = append(p.placer.scenery, box{Low: tip, High: tip}.Grow(5*p.zoom))
	case shot.Landed:
		p.landedArrow(tip, heading, ink)
	default:
		p.line(p.viewport.show(shot.From), tip, pen{ink: pale(ink, 0.55), width: 0.8})
		p.flyingArrow(tip, heading, ink)
	}
}

func (p *pane) drawBlow(blow game.DrawnAttack) {
	from, at, ink := p.viewport.show(blow.From), p.viewport.show(blow.Pos), p.roster.ink(blow.Attacker)
	p.placer.scenery = append(p.placer.scenery, box{Low: at, High: at}.Grow(5*p.zoom).Union(box{Low: from, High: from}))
	switch {
	case blow.Victim != game.Nobody:
		p.struckBlow(from, at, ink)
	case blow.Landed:
		p.spentBlow(from, at, ink)
	default:
		p.blow(from, at, ink)
	}
}

// path returns the corners of a walk, up to its goal. It stops short on a very
// winding map, where finding them all would slow every frame.
func (c *roster) path(from, goal game.Point) (corners []game.Point) {
	const mostCorners = 24
	if c.Arena.InSight(from, goal) {
		return []game.Point{goal}
	}
	for len(corners) < mostCorners {
		next := c.pathfinder.NextCorner(from, c.Arena.Reachable(from, goal))
		if next == from {
			break
		}
		from, corners = next, append(corners, next)
	}
	return corners
}

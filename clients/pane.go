package clients

import (
	"math"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
)

// pane draws one scene.
type pane struct {
	canvas
	scene
	sheet  *sheet
	roster *roster
	field  box
	lens   lens
	tagger tagger
}

// lensFor returns the lens of a pane, which leaves room at the edge for a body's rays and a goal's flag.
func (c canvas) lensFor(framing, field box) lens {
	field = field.grow(-1 - rayReach*c.zoom)
	field.cutTop((flagHeight - rayReach) * c.zoom)
	return fit(framing, field)
}

func (p *sheet) drawScene(s scene, roster *roster, framing, field box) {
	lens := p.lensFor(framing, field)
	p.fill(field, edgeInk)
	field = field.grow(-1)
	pane := pane{
		canvas: p.within(field), scene: s, sheet: p, roster: roster, field: field,
		lens: lens, tagger: tagger{field: field.grow(-1), gap: 2 * p.zoom},
	}
	if !s.Ready {
		pane.drawBlank()
		return
	}
	pane.drawArena()
	for seat := range sim.Seat(len(s.Bodies)) {
		pane.drawWalk(seat)
	}
	for seat := range sim.Seat(len(s.Bodies)) {
		pane.drawBody(seat)
	}
	for _, mark := range s.marks {
		pane.drawMark(mark)
	}
	for seat := range sim.Seat(len(s.ghosts)) {
		pane.drawGhost(seat)
	}
	for _, spear := range s.Spears {
		pane.drawSpear(spear)
	}
	pane.drawTags()
}

func (p *pane) drawBlank() {
	text := "no world to show yet"
	if p.gone {
		text = p.roster.Name(p.viewer) + " has left"
	}
	p.fill(p.field, beyond)
	face := p.sheet.body
	p.sheet.text(text, face, quietInk, around(p.field.centre(), vec{min(face.width(text), p.field.size().x), face.height}))
}

func (p *pane) drawArena() {
	arena, tile := p.roster.Arena, sim.TileSize.Units()*p.lens.scale
	floor := box{p.lens.show(arena.Low), p.lens.show(arena.High)}
	// One corner of the open field would look like an obstacle, so its edge is drawn whole or not at all.
	if arena.Columns > 0 || p.field.holds(floor) {
		p.fill(p.field, beyond)
		p.fill(floor.grow(1), wallInk)
	} else {
		floor = p.field
	}
	p.fill(floor, ground)

	// Grid lines give the eye something to compare positions by, from pane to pane.
	corner, step := p.lens.origin.minus(vec{tile, tile}.times(0.5)), tile
	for step < 12*p.zoom {
		step *= 2
	}
	grid, field := p.within(floor), p.field
	for x := field.low.x + math.Mod(corner.x-field.low.x, step); x < field.high.x; x += step {
		grid.fill(box{vec{x, field.low.y}, vec{x + 1, field.high.y}}, gridInk)
	}
	for y := field.low.y + math.Mod(corner.y-field.low.y, step); y < field.high.y; y += step {
		grid.fill(box{vec{field.low.x, y}, vec{field.high.x, y + 1}}, gridInk)
	}

	for row := range arena.Rows {
		for column := range arena.Columns {
			low := vec{float64(column), float64(row)}
			area := box{corner.plus(low.times(tile)), corner.plus(low.plus(vec{1, 1}).times(tile))}
			if arena.Wall(column, row) {
				p.fill(area, wallInk)
				p.tagger.scenery = append(p.tagger.scenery, area.grow(-p.tagger.gap))
			}
		}
	}
}

func (p *pane) isMonster(seat sim.Seat) bool { return int(seat) >= len(p.roster.Players) }

func (p *pane) figure(seat sim.Seat, pos sim.Point) figure {
	const leastRadius = 3.5
	f := figure{p.canvas, p.lens.show(pos), max(p.roster.Rules.Radius.Units()*p.lens.scale, leastRadius*p.zoom), seatInk(seat)}
	if p.isMonster(seat) {
		f.ink = quietInk
	}
	return f
}

// fewPlayers is the most that are not a crowd.
const fewPlayers = 4

// featured reports whether a body's details are drawn. A crowd's would bury the
// players, so there a screen shows only its own.
func (p *pane) featured(seat sim.Seat) bool {
	return len(p.roster.Players) <= fewPlayers || seat == p.viewer
}

func (p *pane) walking(seat sim.Seat) bool {
	body := &p.Bodies[seat]
	return body.Alive() && body.Goal != body.Pos && !p.isMonster(seat) && p.featured(seat)
}

func (p *pane) drawWalk(seat sim.Seat) {
	if !p.walking(seat) {
		return
	}
	body := &p.Bodies[seat]
	f, goal := p.figure(seat, body.Pos), p.lens.show(body.Goal)
	from := f.centre
	for _, corner := range p.roster.path(body.Pos, body.Goal) {
		// Drawn from the far end, so that the dots stand still as the body walks.
		p.line(p.lens.show(corner), from, pen{ink: pale(f.ink, 0.2), width: 1.2, dash: 1.5})
		from = p.lens.show(corner)
	}
	p.goal(goal, f.ink)
	p.tagger.scenery = append(p.tagger.scenery, p.flag(seat))
}

func (p *pane) flag(seat sim.Seat) box {
	return around(p.lens.show(p.Bodies[seat].Goal).plus(vec{3, -5}.times(p.zoom)), vec{10, 14}.times(p.zoom))
}

func (p *pane) drawBody(seat sim.Seat) {
	body := &p.Bodies[seat]
	f := p.figure(seat, body.Pos)
	switch {
	case !body.Present:
		return
	case !body.Alive():
		f.corpse()
	case p.isMonster(seat):
		f.monster()
	case seat == p.viewer:
		f.owner()
	default:
		f.player()
	}
	if p.wounds[seat] > 0 {
		f.hurt()
	}
	p.tagger.bodies = append(p.tagger.bodies, f.bounds())
}

func (p *pane) drawGhost(seat sim.Seat) {
	if !p.ghosts[seat].Alive() || p.isMonster(seat) {
		return
	}
	ghost := p.figure(seat, p.ghosts[seat].Pos)
	ghost.ghost()
	// A thread says whose ghost it is, once it no longer touches its body.
	apart := p.lens.show(p.Bodies[seat].Pos).minus(ghost.centre)
	if p.Bodies[seat].Present && apart.length() > 2*ghost.radius {
		edge := polar(apart.angle(), ghost.radius)
		p.line(ghost.centre.plus(edge), ghost.centre.plus(apart).minus(edge), pen{ink: pale(ghost.ink, 0.3), width: 0.8})
	}
}

// drawMark draws the marks that have a place. The words come with the tags.
func (p *pane) drawMark(mark recording.Mark) {
	then := p.figure(mark.Seat, mark.Place)
	switch {
	case rewinds(mark):
		then.rewound()
		p.tagger.scenery = append(p.tagger.scenery, then.bounds())
	case mark.Kind == recording.Warped, mark.Kind == recording.Corrected && p.featured(mark.Seat):
		p.line(then.centre, p.lens.show(p.Bodies[mark.Seat].Pos), pen{ink: quietInk, width: 1})
		p.drawIcon(iconOf(mark), then.centre)
	}
}

func (p *pane) drawSpear(spear netcode.DrawnSpear) {
	tip, heading, ink := p.lens.show(spear.Pos), units(spear.To.Sub(spear.From)).angle(), seatInk(spear.Thrower)
	switch inView := p.field.grow(-2 * p.zoom); {
	case !inView.has(tip):
		if !spear.Landed {
			p.line(p.lens.show(spear.From), tip, pen{ink: pale(ink, 0.55), width: 0.8})
			p.strayedSpear(inView.nearest(tip), heading, ink)
		}
	case spear.Victim != sim.Nobody:
		p.struckSpear(tip, heading, ink)
		p.tagger.scenery = append(p.tagger.scenery, box{tip, tip}.grow(5*p.zoom))
	case spear.Landed:
		p.landedSpear(tip, heading, ink)
	default:
		p.line(p.lens.show(spear.From), tip, pen{ink: pale(ink, 0.55), width: 0.8})
		p.flyingSpear(tip, heading, ink)
	}
}

package clients

import (
	"fmt"
	"image/color"
	"math"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/sim"
)

// pane draws one scene.
type pane struct {
	canvas
	scene
	picture *picture
	cast    *sim.Setup
	field   box
	lens    lens
	tagger  tagger
}

func (p *picture) drawScene(s scene, cast *sim.Setup, framing, field box) {
	p.fill(field, edgeInk)
	field = field.grow(-1)
	pane := pane{
		canvas: p.within(field), scene: s, picture: p, cast: cast, field: field,
		lens: fit(framing, field.grow(-rayReach*p.zoom)), tagger: tagger{field: field.grow(-1), gap: 2 * p.zoom},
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
		text = p.cast.Name(p.viewer) + " has left"
	}
	p.fill(p.field, beyond)
	face := p.picture.body
	p.picture.text(text, face, quietInk, around(p.field.centre(), vec{min(face.width(text), p.field.size().x), face.height}))
}

func (p *pane) drawArena() {
	arena, tile := p.cast.Arena, sim.TileSize.Units()*p.lens.scale
	floor := p.field
	if arena.Columns > 0 {
		floor = box{p.lens.show(arena.Low), p.lens.show(arena.High)}
		p.fill(p.field, beyond)
		p.fill(floor.grow(1), wallInk)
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

func (p *pane) isMonster(seat sim.Seat) bool { return int(seat) >= len(p.cast.Players) }

func (p *pane) figure(seat sim.Seat, pos sim.Point) figure {
	const leastRadius = 3.5
	f := figure{p.canvas, p.lens.show(pos), max(p.cast.Rules.Radius.Units()*p.lens.scale, leastRadius*p.zoom), seatInk(seat)}
	if p.isMonster(seat) {
		f.ink = quietInk
	}
	return f
}

// walking reports whether a walk is drawn. A crowd's flags would bury the players, so there a screen shows only its own.
func (p *pane) walking(seat sim.Seat) bool {
	const mostFlags = 4
	body := &p.Bodies[seat]
	return body.Alive() && body.Goal != body.Pos && !p.isMonster(seat) && (len(p.cast.Players) <= mostFlags || seat == p.viewer)
}

// detours reports whether a walk goes round a wall, so that a straight line to its goal would mislead.
func (p *pane) detours(seat sim.Seat) bool {
	return p.walking(seat) && !p.cast.Arena.InSight(p.Bodies[seat].Pos, p.Bodies[seat].Goal)
}

func (p *pane) drawWalk(seat sim.Seat) {
	if !p.walking(seat) {
		return
	}
	body := &p.Bodies[seat]
	f, goal := p.figure(seat, body.Pos), p.lens.show(body.Goal)
	if !p.detours(seat) {
		p.line(goal, f.centre, pen{ink: pale(f.ink, 0.3), width: 1, dash: 1.5})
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

func (p *pane) drawSpear(spear netcode.DrawnSpear) {
	tip, heading, ink := p.lens.show(spear.Pos), units(spear.To.Sub(spear.From)).angle(), seatInk(spear.Thrower)
	switch {
	case spear.Victim != sim.Nobody:
		p.struckSpear(tip, heading, ink)
	case spear.Landed:
		p.landedSpear(tip, heading, ink)
	default:
		p.line(p.lens.show(spear.From), tip, pen{ink: pale(ink, 0.55), width: 0.8})
		p.flyingSpear(tip, heading, ink)
	}
}

// drawTags places the most needed labels first, in case the pane fills up.
func (p *pane) drawTags() {
	p.notice(p.waiting(p.cast), p.picture.strong, ground, mainInk)
	p.notice(p.absent(p.cast), p.picture.small, quietInk, paper)
	for seat := range sim.Seat(len(p.Bodies)) {
		if p.Bodies[seat].Present {
			p.nameTag(seat)
		}
	}
	for seat := range sim.Seat(len(p.Bodies)) {
		if p.detours(seat) {
			p.tagBeside(p.flag(seat), p.cast.Name(seat)+"'s goal", p.picture.small, quietInk, ground)
		}
	}
}

func (p *pane) nameTag(seat sim.Seat) {
	body, face := &p.Bodies[seat], p.picture.tag
	subject, text := p.figure(seat, body.Pos).bounds(), fmt.Sprintf("%s ♥%d", p.cast.Name(seat), body.HP)
	if !body.Alive() {
		text = p.cast.Name(seat) + " dead"
	}
	var wound string
	switch lost := p.wounds[seat]; {
	case lost > 0:
		wound = fmt.Sprintf("hit −%d", lost)
	case lost < 0:
		wound = "hit undone"
	}

	spot, inside := box{}, false
	if body.Alive() {
		spot, inside = p.tagger.inside(subject, vec{face.width(text), face.height})
	}
	if inside {
		p.picture.text(text, face, mainInk, spot)
		text = ""
	}
	switch {
	case wound != "":
		p.tagBeside(subject.grow((rayReach-2)*p.zoom), plain(text+" "+wound), face, ground, alarmInk)
	case !inside:
		p.tagBeside(subject, text, face, mainInk, ground)
	}
}

func (p *pane) tagBeside(subject box, text string, face *face, ink, backing color.RGBA) {
	spot, found := p.tagger.beside(subject, vec{face.width(text) + 4*p.zoom, face.height})
	if !found {
		return
	}
	end := spot.nearest(subject.centre())
	if away := end.minus(subject.centre()); away.length() > subject.size().x/2+2*p.tagger.gap {
		p.line(subject.centre().plus(polar(away.angle(), subject.size().x/2)), end, pen{ink: quietInk, width: 0.7})
	}
	p.picture.chip(text, face, ink, backing, spot)
}

func (p *pane) notice(text string, face *face, ink, backing color.RGBA) {
	if text == "" {
		return
	}
	text = face.shorten(text, p.field.size().x*0.85)
	if spot, found := p.tagger.corner(vec{face.width(text) + 10*p.zoom, face.height + 3*p.zoom}); found {
		p.picture.chip(text, face, ink, backing, spot)
	}
}

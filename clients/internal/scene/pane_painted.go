package scene

import (
	"math"
	"slices"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
)

// drawPainted draws a game that has a painter. If that fails, it returns the reason and draws nothing.
func (p *pane) drawPainted() error {
	shapes, err := p.roster.paint(&p.View)
	if err != nil {
		return err
	}
	p.painting, p.placer.overhead = shapes, true
	p.fill(p.field, beyond)
	floor := p.viewport.showBox(arenaBox(p.roster.Arena))
	p.fill(floor, ground)
	p.drawWalls()
	onFloor := p.within(floor)
	for _, shape := range shapes {
		p.drawShape(onFloor, shape)
	}
	for seat := range game.Seat(len(p.Bodies)) {
		if p.Bodies[seat].Present {
			p.placer.bodies = append(p.placer.bodies, p.bounds(seat, p.Bodies[seat].Pos))
		}
	}
	p.drawMarks()
	p.drawHitboxes()
	p.drawPaintedGhosts(onFloor)
	return nil
}

func (p *pane) drawShape(c canvas, shape game.Shape) {
	ink, at, size := p.roster.colour(shape.Ink), p.viewport.show(shape.A), shape.Size.Units()*p.viewport.scale
	switch {
	case shape.Kind == game.RectShape:
		// A thin bar must not vanish in a small pane, and an empty one must not appear.
		if bar := p.viewport.showBox(shapeBox(shape)); area(bar) > 0 {
			c.fill(bar.Union(display.Around(bar.Centre(), xy(1, 1))), ink)
		}
	case size == 0:
	case shape.Kind == game.DiscShape:
		c.disc(at, max(size, 1), ink)
	case shape.Kind == game.LineShape:
		c.line(at, p.viewport.show(shape.B), pen{ink: ink, width: max(size, 1) / p.zoom})
	case shape.Kind == game.TextShape:
		const leastPoints, mostPoints = 8, 72
		face := p.surface.sized(math.Round(min(max(size/p.zoom, leastPoints), mostPoints)) * p.zoom)
		if spot := display.Around(at, xy(face.Width(shape.Text), face.Height)); spot.Overlaps(p.field) {
			c.write(label{text: shape.Text, face: face, ink: ink, area: spot})
			p.placer.bodies = append(p.placer.bodies, spot)
		}
	}
}

// drawPaintedGhosts outlines the bodies that the confirmed world has otherwise.
func (p *pane) drawPaintedGhosts(c canvas) {
	if p.confirmed == nil {
		return
	}
	shapes, _ := p.roster.paint(p.confirmed) // The confirmed world's own pane reports a failure.
	for seat := range game.Seat(len(p.Bodies)) {
		ghost, with := shapes.body(seat), pen{ink: p.roster.ink(seat), width: 1.2, dash: 3}
		if p.roster.isMonster(seat) || slices.Equal(ghost, p.painting.body(seat)) {
			continue
		}
		for _, shape := range ghost {
			switch at := p.viewport.show(shape.A); shape.Kind {
			case game.DiscShape:
				c.ring(at, shape.Size.Units()*p.viewport.scale, with)
			case game.RectShape:
				c.frame(p.viewport.showBox(shapeBox(shape)), with)
			case game.LineShape:
				c.line(at, p.viewport.show(shape.B), with)
			}
		}
	}
}

// trunk narrows a body's bounds to what is even about its place, so that an outstretched limb does not carry its name away.
func (p *pane) trunk(seat game.Seat) box {
	place := p.Bodies[seat].Pos
	bounds, x := p.bounds(seat, place), p.viewport.show(place).X
	if half := min(x-bounds.Low.X, bounds.High.X-x); half > 0 && p.painting != nil {
		bounds.Low.X, bounds.High.X = x-half, x+half
	}
	return bounds
}

// bounds returns the pixels that a body would take up if it stood at a place.
func (p *pane) bounds(seat game.Seat, place game.Point) box {
	body := p.painting.body(seat)
	if body == nil {
		return p.figure(seat, place).bounds()
	}
	bounds, shift := body.bounds(), units(place.Sub(p.Bodies[seat].Pos))
	bounds = p.viewport.showBox(box{Low: bounds.Low.Plus(shift), High: bounds.High.Plus(shift)})
	return box{Low: p.field.Nearest(bounds.Low), High: p.field.Nearest(bounds.High)}
}

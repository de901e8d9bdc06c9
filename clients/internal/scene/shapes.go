package scene

import (
	"image/color"
	"math"

	"github.com/synclab-dev/synclab/clients/internal/display"
)

// figure is a body's place and size in pixels. Its methods differ in shape, not only in colour.
type figure struct {
	canvas
	centre vec
	radius float64
	ink    color.RGBA
}

func (f figure) bounds() box { return box{Low: f.centre, High: f.centre}.Grow(f.radius) }

// outline stays inside the radius, so that a body is drawn at the size that it is hit at.
func (f figure) outline(with pen) { f.ring(f.centre, f.radius-with.width*f.zoom/2, with) }

func (f figure) filling() color.RGBA { return pale(f.ink, 0.8) }

func (f figure) player() {
	f.disc(f.centre, f.radius, f.filling())
	f.outline(pen{ink: f.ink, width: 1.2})
}

func (f figure) owner() {
	f.player()
	f.outline(pen{ink: f.ink, width: min(3.5, f.radius/f.zoom/2)})
}

func (f figure) monster() {
	const horns = 6
	for i := range horns {
		angle := 2 * math.Pi * float64(i) / horns
		f.polygon(f.ink, f.centre.Plus(display.Polar(angle-0.4, f.radius*0.9)),
			f.centre.Plus(display.Polar(angle, f.radius+4*f.zoom)), f.centre.Plus(display.Polar(angle+0.4, f.radius*0.9)))
	}
	f.player()
}

// oneOfMany is a monster of an army, which is only a backdrop to the players.
func (f figure) oneOfMany() {
	f.disc(f.centre, f.radius, gridInk)
	f.outline(pen{ink: edgeInk, width: 1})
}

func (f figure) prop() {
	f.disc(f.centre, f.radius, edgeInk)
	f.outline(pen{ink: mainInk, width: 1.2})
}

func (f figure) corpse() {
	f.outline(pen{ink: pale(f.ink, 0.4), width: 1.2})
	f.cross(f.centre, f.radius, pen{ink: pale(f.ink, 0.4), width: 1.5})
}

func (f figure) ghost() { f.outline(pen{ink: f.ink, width: 1.2, dash: 3}) }

// rewound is hatched, so that it cannot be taken for a ghost.
func (f figure) rewound() {
	f.add(pale(alarmInk, 0.55), display.HatchedDisc{Centre: f.centre, Radius: f.radius, Width: f.zoom, Pitch: 5 * f.zoom})
	f.outline(pen{ink: alarmInk, width: 1.4})
}

// rayReach is how far a hurt body's rays stand out, in points.
const rayReach = 7

func (f figure) hurt() {
	f.rays(f.centre, f.radius+2*f.zoom, f.radius+(rayReach-1)*f.zoom, 12, pen{ink: alarmInk, width: 1.6})
}

// flagHeight is in points.
const flagHeight = 11

func (c canvas) goal(at vec, ink color.RGBA) {
	top := at.Minus(xy(0, flagHeight*c.zoom))
	c.line(at, top, pen{ink: ink, width: 1.2})
	c.polygon(ink, top, top.Plus(xy(8, 3).Times(c.zoom)), top.Plus(xy(0, 6*c.zoom)))
	c.disc(at, 1.8*c.zoom, ink)
}

// arrowLength is in points. A projectile is only a tip in the game.
const arrowLength = 16

func (c canvas) flyingArrow(tip vec, heading float64, ink color.RGBA) {
	c.line(tip.Minus(display.Polar(heading, arrowLength*c.zoom)), tip.Minus(display.Polar(heading, 4*c.zoom)), pen{ink: ink, width: 2})
	c.polygon(ink, tip, tip.Minus(display.Polar(heading-0.45, 9*c.zoom)), tip.Minus(display.Polar(heading+0.45, 9*c.zoom)))
}

// strayedArrow points from the edge of a pane at a projectile beyond it.
func (c canvas) strayedArrow(tip vec, heading float64, ink color.RGBA) {
	for _, side := range [...]float64{-0.6, 0.6} {
		c.line(tip.Minus(display.Polar(heading+side, 7*c.zoom)), tip, pen{ink: ink, width: 1.6})
	}
}

func (c canvas) landedArrow(tip vec, heading float64, ink color.RGBA) {
	with, across := pen{ink: pale(ink, 0.3), width: 1.2}, display.Polar(heading+math.Pi/2, 3.5*c.zoom)
	c.line(tip.Minus(display.Polar(heading, arrowLength*c.zoom)), tip, with)
	c.line(tip.Minus(across), tip.Plus(across), with)
}

func (c canvas) struckArrow(tip vec, heading float64, ink color.RGBA) {
	c.line(tip.Minus(display.Polar(heading, arrowLength*c.zoom)), tip, pen{ink: ink, width: 2})
	c.rays(tip, 0, 5.5*c.zoom, 8, pen{ink: alarmInk, width: 1.6})
}

func (c canvas) blow(from, at vec, ink color.RGBA) {
	c.line(from, at, pen{ink: ink, width: 2})
	c.disc(at, 3.5*c.zoom, ink)
}

func (c canvas) spentBlow(from, at vec, ink color.RGBA) {
	c.line(from, at, pen{ink: pale(ink, 0.55), width: 0.8})
	c.ring(at, 3*c.zoom, pen{ink: pale(ink, 0.3), width: 1.2})
}

func (c canvas) struckBlow(from, at vec, ink color.RGBA) {
	c.line(from, at, pen{ink: ink, width: 2})
	c.rays(at, 0, 5.5*c.zoom, 8, pen{ink: alarmInk, width: 1.6})
}

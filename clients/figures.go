package clients

import (
	"image/color"
	"math"

	"github.com/synclab-dev/synclab/internal/sim"
)

var (
	paper    = color.RGBA{0xe9, 0xec, 0xf0, 0xff}
	ground   = color.RGBA{0xff, 0xff, 0xff, 0xff}
	beyond   = color.RGBA{0xf6, 0xf7, 0xf9, 0xff}
	gridInk  = color.RGBA{0xe9, 0xec, 0xf0, 0xff}
	edgeInk  = color.RGBA{0xc2, 0xc8, 0xd0, 0xff}
	wallInk  = color.RGBA{0x93, 0x9b, 0xa7, 0xff}
	mainInk  = color.RGBA{0x1a, 0x1f, 0x28, 0xff}
	quietInk = color.RGBA{0x52, 0x5b, 0x68, 0xff}
	alarmInk = color.RGBA{0xb3, 0x14, 0x24, 0xff}
	doubtInk = color.RGBA{0x6a, 0x2c, 0x91, 0xff}
	noteInk  = color.RGBA{0xff, 0xe9, 0xa8, 0xff}

	// Colours repeat beyond eight players. Names are what tells bodies apart.
	seatInks = []color.RGBA{
		{0x00, 0x6c, 0xb8, 0xff}, {0xd9, 0x6c, 0x00, 0xff}, {0x00, 0x8a, 0x66, 0xff}, {0xb8, 0x4f, 0x96, 0xff},
		{0x5b, 0x45, 0xb5, 0xff}, {0x94, 0x7d, 0x00, 0xff}, {0x17, 0x95, 0xb0, 0xff}, {0x7d, 0x4b, 0x2c, 0xff},
	}
)

func seatInk(seat sim.Seat) color.RGBA { return seatInks[int(seat)%len(seatInks)] }

func pale(ink color.RGBA, by float64) color.RGBA {
	return color.RGBA{blend(ink.R, 0xff, by), blend(ink.G, 0xff, by), blend(ink.B, 0xff, by), 0xff}
}

// figure is a body's place and size in pixels. Its methods differ in shape, not only in colour.
type figure struct {
	canvas
	centre vec
	radius float64
	ink    color.RGBA
}

func (f figure) bounds() box { return box{f.centre, f.centre}.grow(f.radius) }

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
		f.polygon(f.ink, f.centre.plus(polar(angle-0.4, f.radius*0.9)),
			f.centre.plus(polar(angle, f.radius+4*f.zoom)), f.centre.plus(polar(angle+0.4, f.radius*0.9)))
	}
	f.player()
}

func (f figure) corpse() {
	f.outline(pen{ink: pale(f.ink, 0.4), width: 1.2})
	f.cross(f.centre, f.radius, pen{ink: pale(f.ink, 0.4), width: 1.5})
}

func (f figure) ghost() { f.outline(pen{ink: f.ink, width: 1.2, dash: 3}) }

// rewound is hatched, so that it cannot be taken for a ghost.
func (f figure) rewound() {
	pitch, half := 5*f.zoom, 0.5*f.zoom
	f.shade(f.bounds(), pale(alarmInk, 0.55), func(p vec) float64 {
		offset := p.minus(f.centre)
		return max(offset.length()-f.radius, math.Abs(math.Remainder((offset.x+offset.y)/math.Sqrt2, pitch))-half)
	})
	f.outline(pen{ink: alarmInk, width: 1.4})
}

// rayReach is how far a hurt body's rays stand out, in points.
const rayReach = 7

func (f figure) hurt() {
	f.rays(f.centre, f.radius+2*f.zoom, f.radius+(rayReach-1)*f.zoom, 12, pen{ink: alarmInk, width: 1.6})
}

func (c canvas) rays(centre vec, from, to float64, count int, with pen) {
	for i := range count {
		angle := 2 * math.Pi * (float64(i) + 0.5) / float64(count)
		c.line(centre.plus(polar(angle, from)), centre.plus(polar(angle, to)), with)
	}
}

func (c canvas) cross(centre vec, reach float64, with pen) { c.rays(centre, 0, reach, 4, with) }

// flagHeight is in points.
const flagHeight = 11

func (c canvas) goal(at vec, ink color.RGBA) {
	top := at.minus(vec{0, flagHeight * c.zoom})
	c.line(at, top, pen{ink: ink, width: 1.2})
	c.polygon(ink, top, top.plus(vec{8, 3}.times(c.zoom)), top.plus(vec{0, 6 * c.zoom}))
	c.disc(at, 1.8*c.zoom, ink)
}

// spearLength is in points. A spear is only a tip in the game.
const spearLength = 16

func (c canvas) flyingSpear(tip vec, heading float64, ink color.RGBA) {
	c.line(tip.minus(polar(heading, spearLength*c.zoom)), tip.minus(polar(heading, 4*c.zoom)), pen{ink: ink, width: 2})
	c.polygon(ink, tip, tip.minus(polar(heading-0.45, 9*c.zoom)), tip.minus(polar(heading+0.45, 9*c.zoom)))
}

// strayedSpear points from the edge of a pane at a spear beyond it.
func (c canvas) strayedSpear(tip vec, heading float64, ink color.RGBA) {
	for _, side := range [...]float64{-0.6, 0.6} {
		c.line(tip.minus(polar(heading+side, 7*c.zoom)), tip, pen{ink: ink, width: 1.6})
	}
}

func (c canvas) landedSpear(tip vec, heading float64, ink color.RGBA) {
	with, across := pen{ink: pale(ink, 0.3), width: 1.2}, polar(heading+math.Pi/2, 3.5*c.zoom)
	c.line(tip.minus(polar(heading, spearLength*c.zoom)), tip, with)
	c.line(tip.minus(across), tip.plus(across), with)
}

func (c canvas) struckSpear(tip vec, heading float64, ink color.RGBA) {
	c.line(tip.minus(polar(heading, spearLength*c.zoom)), tip, pen{ink: ink, width: 2})
	c.rays(tip, 0, 5.5*c.zoom, 8, pen{ink: alarmInk, width: 1.6})
}

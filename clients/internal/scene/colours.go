package scene

import (
	"image/color"
	"slices"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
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

func seatInk(seat game.Seat) color.RGBA { return seatInks[int(seat)%len(seatInks)] }

func pale(ink color.RGBA, by float64) color.RGBA { return display.Mix(ink, ground, by) }

// Palette returns the pictures' own colours and those of their smoothed edges.
func Palette() color.Palette {
	palette := color.Palette{ground, paper, beyond, edgeInk, wallInk, noteInk, pale(alarmInk, 0.9)}
	for _, ink := range slices.Concat([]color.RGBA{mainInk, quietInk, alarmInk, doubtInk}, seatInks) {
		const shades = 10
		for shade := range shades {
			palette = append(palette, pale(ink, float64(shade)/shades))
		}
	}
	return palette
}

package clients

import (
	"image/color"

	"github.com/synclab-dev/synclab/internal/recording"
)

type legendEntry struct {
	text string
	draw func(figure)
}

// drawLegend sets as many entries as fit on a line.
func (p *sheet) drawLegend(entries []legendEntry, area box) {
	for _, entry := range entries {
		if area.size().x < 26*p.zoom+p.small.width(entry.text) {
			return
		}
		entry.draw(figure{p.canvas, area.cutLeft(22 * p.zoom).centre(), 7 * p.zoom, quietInk})
		area.cutLeft(4 * p.zoom)
		area = p.text(entry.text, p.small, mainInk, area)
		area.cutLeft(9 * p.zoom)
	}
}

// drawSigns explains the panes and strips, with the least obvious signs first. Some
// appear only to someone who overlooks the whole match.
func (p *sheet) drawSigns(roster *roster, overlook bool, area box) {
	spear := func(draw func(canvas, vec, float64, color.RGBA)) func(figure) {
		return func(f figure) { draw(f.canvas, f.centre.plus(vec{(spearLength/2 - 2) * f.zoom, 0}), 0, f.ink) }
	}
	packet := func(load recording.Load) func(figure) {
		return func(f figure) { f.packet(load, f.centre, 0, f.ink) }
	}
	entries := []legendEntry{{"this screen's player", figure.owner}}
	if overlook {
		entries = append(entries, []legendEntry{
			{"where the confirmed world has it", figure.ghost},
			{"rewound to test a hit", figure.rewound},
			{"command packet", packet(recording.Commands)},
			{"state", packet(recording.State)},
			{"other", packet(recording.Upkeep)},
			{"lost", func(f figure) { f.lostPacket(f.centre) }},
		}...)
	}
	entries = append(entries, []legendEntry{
		{"goal", func(f figure) { f.goal(f.centre.plus(vec{0, 5 * f.zoom}), f.ink) }},
		{"spear", spear(canvas.flyingSpear)},
		{"landed", spear(canvas.landedSpear)},
		{"struck", func(f figure) { f.centre.x -= 3 * f.zoom; spear(canvas.struckSpear)(f) }},
		{"dead", figure.corpse},
	}...)
	if len(roster.Monsters) > 0 {
		entries = append(entries, legendEntry{"monster", func(f figure) { f.radius *= 0.7; f.monster() }})
	}
	if roster.Arena.Columns > 0 {
		entries = append(entries, legendEntry{"wall", func(f figure) { f.fill(f.bounds(), wallInk) }})
	}
	p.drawLegend(entries, area)
}

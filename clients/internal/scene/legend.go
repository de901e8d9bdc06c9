package scene

import (
	"image/color"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
)

type legendEntry struct {
	text string
	draw func(figure)
}

// drawLegend sets as many entries as fit on a line.
func (p *surface) drawLegend(entries []legendEntry, area box) {
	for _, entry := range entries {
		if area.Size().X < 26*p.zoom+p.small.Width(entry.text) {
			return
		}
		entry.draw(figure{p.canvas, area.CutLeft(22 * p.zoom).Centre(), 7 * p.zoom, quietInk})
		area.CutLeft(4 * p.zoom)
		area = p.text(entry.text, p.small, mainInk, area)
		area.CutLeft(9 * p.zoom)
	}
}

func (p *surface) drawSigns(roster *roster, overlook, told bool, area box) {
	p.drawLegend(signs(roster, overlook, told), area)
}

// signs explains the panes and strips, with the least obvious first. Some appear only
// to someone who overlooks the whole match, and some only where a caption tells an attack.
func signs(roster *roster, overlook, told bool) (entries []legendEntry) {
	add := func(applies bool, text string, draw func(figure)) {
		if applies {
			entries = append(entries, legendEntry{text, draw})
		}
	}
	packet := func(load recording.Load) func(figure) {
		return func(f figure) { f.packet(load, f.centre, 0, f.ink) }
	}
	fromAbove, armed := !roster.painted(), roster.attacks() != nil
	hitboxes := told && armed && hitscan(&roster.Setup)
	add(hitboxes, "target as the shooter drew it", figure.aimedAt)
	add(hitboxes, "as rewound and tested", figure.rewound)
	add(hitboxes, "where it was by then", figure.judged)
	add(fromAbove, "this screen's player", figure.owner)
	add(overlook, "where the confirmed world has it", figure.ghost)
	add(overlook && armed && !hitboxes && (roster.projectiles() || roster.uses.rewinds), "rewound to test a hit", figure.rewound)
	add(overlook, "command packet", packet(recording.Commands))
	add(overlook, "state", packet(recording.State))
	add(overlook, "other", packet(recording.Upkeep))
	add(overlook, "lost", func(f figure) { f.lostPacket(f.centre) })
	add(fromAbove && roster.uses.goals, "goal", func(f figure) { f.goal(f.centre.Plus(xy(0, 5*f.zoom)), f.ink) })
	if fromAbove && armed {
		entries = append(entries, attackSigns(roster)...)
	}
	add(fromAbove && roster.uses.health, "dead", figure.corpse)
	add(fromAbove && len(roster.Monsters) > 0 && roster.large, "monster", figure.oneOfMany)
	add(fromAbove && len(roster.Monsters) > 0 && !roster.large, "monster", func(f figure) { f.radius *= 0.7; f.monster() })
	add(roster.Arena.Columns > 0, "wall", func(f figure) { f.fill(f.bounds(), wallInk) })
	return entries
}

// iconSigns explains the timeline.
func (c *roster) iconSigns() (entries []legendEntry) {
	for i := iconCount - 1; i > noIcon; i-- {
		if name := c.iconName(i); name != "" {
			entries = append(entries, legendEntry{name, func(f figure) { f.drawIcon(i, f.centre) }})
		}
	}
	return entries
}

func attackSigns(roster *roster) []legendEntry {
	object := measure.AttackNoun(&roster.Setup)
	if attacks := roster.attacks(); len(attacks) == 1 {
		object = roster.Game.Words(attacks[0]).Object
	}
	if !roster.projectiles() {
		blow := func(draw func(canvas, vec, vec, color.RGBA)) func(figure) {
			return func(f figure) { draw(f.canvas, f.centre.Minus(xy(8*f.zoom, 0)), f.centre.Plus(xy(5*f.zoom, 0)), f.ink) }
		}
		if hitscan(&roster.Setup) {
			return []legendEntry{{object, blow(canvas.spentBlow)}, {"struck", blow(canvas.struckBlow)}}
		}
		return []legendEntry{{object, blow(canvas.blow)}, {"over", blow(canvas.spentBlow)}, {"struck", blow(canvas.struckBlow)}}
	}
	arrow := func(draw func(canvas, vec, float64, color.RGBA)) func(figure) {
		return func(f figure) { draw(f.canvas, f.centre.Plus(xy((arrowLength/2-2)*f.zoom, 0)), 0, f.ink) }
	}
	return []legendEntry{
		{object, arrow(canvas.flyingArrow)}, {"landed", arrow(canvas.landedArrow)},
		{"struck", func(f figure) { f.centre.X -= 3 * f.zoom; arrow(canvas.struckArrow)(f) }},
	}
}

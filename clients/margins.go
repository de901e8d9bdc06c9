package clients

import (
	"image/color"
	"time"
)

func (p *picture) drawTitle(s *show) {
	area, gap := p.layout.title, 12*p.zoom
	area = p.textAtRight(s.status(), p.body, quietInk, area)
	area.cutRight(gap)
	// The clock has a fixed width, or the lesson beside it would shake.
	p.textAtRight(milliseconds(s.at), p.heading, mainInk, area.cutRight(p.heading.width(milliseconds(s.length))))
	area.cutRight(gap)
	area = p.text(plain(s.scenario.Name), p.heading, mainInk, area)
	area.cutLeft(gap)
	p.text(plain(s.scenario.Lesson), p.body, mainInk, area)
}

func (p *picture) drawTimeBar(s *show) {
	track := p.layout.track()
	p.text("0 ms", p.small, quietInk, p.layout.timeBar)
	p.textAtRight(milliseconds(s.length), p.small, quietInk, p.layout.timeBar)
	start, end := vec{track.low.x, track.centre().y}, vec{track.high.x, track.centre().y}
	now := start.lerp(end, float64(s.at)/float64(max(s.length, time.Nanosecond)))
	p.line(start, end, pen{ink: edgeInk, width: 3})
	p.line(start, now, pen{ink: quietInk, width: 3})
	p.disc(now, 6*p.zoom, mainInk)
}

func (p *picture) drawLegend(s *show) {
	spear := func(draw func(canvas, vec, float64, color.RGBA)) func(figure) {
		return func(f figure) { draw(f.canvas, f.centre.plus(vec{spearLength / 2 * f.zoom, 0}), 0, f.ink) }
	}
	area := p.layout.legend
	for _, entry := range []struct {
		needed bool
		text   string
		draw   func(figure)
	}{
		{true, "this screen's player", figure.owner},
		{true, "player, ♥ health", figure.player},
		{true, "where the confirmed world has it", figure.ghost},
		{true, "walk goal", func(f figure) { f.goal(f.centre.plus(vec{0, 5 * f.zoom}), f.ink) }},
		{true, "spear in flight", spear(canvas.flyingSpear)},
		{true, "landed", spear(canvas.landedSpear)},
		{true, "struck", spear(canvas.struckSpear)},
		{true, "just hurt", func(f figure) { f.radius /= 2; f.player(); f.hurt() }},
		{true, "dead", figure.corpse},
		{len(s.cast.Monsters) > 0, "monster", func(f figure) { f.radius *= 0.7; f.monster() }},
		{s.cast.Arena.Columns > 0, "wall", func(f figure) { f.fill(f.bounds(), wallInk) }},
	} {
		if entry.needed {
			entry.draw(figure{p.canvas, area.cutLeft(22 * p.zoom).centre(), 7 * p.zoom, quietInk})
			area.cutLeft(6 * p.zoom)
			area = p.text(entry.text, p.small, mainInk, area)
			area.cutLeft(14 * p.zoom)
		}
	}
}

func (p *picture) drawKeys(s *show) {
	keys := [][2]string{{"Space", "pause or play"}, {"← →", "step a frame"}, {"↓ ↑", "slower, faster"}, {"R", "restart"}}
	if s.crowded() {
		keys = append(keys, [2]string{"Tab", "next player on the right"}, [2]string{"Shift+Tab", "on the left"})
	}
	area := p.layout.keys
	for _, key := range append(keys, [2]string{"Click the bar", "jump"}, [2]string{"Esc", "quit"}) {
		area = p.text(" "+key[1], p.small, quietInk, p.text(key[0], p.tag, mainInk, area))
		area.cutLeft(18 * p.zoom)
	}
}

package scene

import (
	"fmt"
	"image"
	"math"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
)

// playLayout divides the window of a game. A box is empty if its part is not shown.
type playLayout struct {
	zoom                               float64
	title, graph, signs, sliders, keys box
	own, confirmed, opponent           paneLayout
}

func newPlayLayout(size vec, aspect float64, options *PlayOptions) playLayout {
	zoom := zoomFor(size, inWindow.baseSize())
	l, rest, gap := playLayout{zoom: zoom}, box{High: size}, math.Round(pageMargin*zoom)
	rest.CutLeft(gap)
	rest.CutRight(gap)
	l.title = rest.CutTop(math.Round(30 * zoom))
	rest.CutBottom(3 * zoom)
	l.keys = rest.CutBottom(18 * zoom)
	if len(options.Sliders) > 0 {
		l.sliders = rest.CutBottom(32 * zoom)
	}
	l.signs = rest.CutBottom(20 * zoom)
	const wide = 1.3
	if aspect >= wide {
		l.placeWide(rest, aspect, options.Overlook)
		return l
	}
	if !options.Overlook {
		l.own = newPane(rest.CutLeft(math.Round(rest.Size().X*0.62)), zoom)
	} else {
		l.own = newPane(rest.CutLeft(math.Round(min(rest.Size().Y, rest.Size().X*0.48))), zoom)
	}
	rest.CutLeft(gap)
	if options.Overlook {
		row := rest.CutTop(math.Round(min(rest.Size().X/2+30*zoom, rest.Size().Y*0.62)))
		l.confirmed, l.opponent = newPane(row.Cell(0, 2, 1, xy(gap, 0)), zoom), newPane(row.Cell(1, 2, 1, xy(gap, 0)), zoom)
	}
	l.graph = rest.CutTop(320 * zoom)
	return l
}

// placeWide puts the graph under the user's screen, and the other panes one above the other beside it.
func (l *playLayout) placeWide(rest box, aspect float64, overlook bool) {
	const leastGraph = 140
	gap := math.Round(pageMargin * l.zoom)
	width := math.Round(min((rest.Size().Y-(leastGraph+2*paneTrim)*l.zoom)*aspect, rest.Size().X))
	if overlook {
		width = min(width, math.Round(rest.Size().X*0.64))
	} else {
		rest.CutLeft(math.Round((rest.Size().X - width) / 2))
	}
	l.graph = rest.CutLeft(width)
	l.own = newPane(l.graph.CutTop(paneHeight(width, aspect, l.zoom)), l.zoom)
	if rest.CutLeft(gap); overlook {
		height := min(paneHeight(rest.Size().X, aspect, l.zoom), math.Floor(rest.Size().Y/2))
		l.confirmed, l.opponent = newPane(rest.CutTop(height), l.zoom), newPane(rest.CutTop(height), l.zoom)
	}
}

// playPicture draws a game at one size.
type playPicture struct {
	surface
	layout playLayout
}

func newPlayPicture(size image.Point, aspect float64, options *PlayOptions) *playPicture {
	l := newPlayLayout(display.SizeOf(size), aspect, options)
	return &playPicture{newSurface(size, l.zoom), l}
}

func (p *playPicture) draw(user *Player) {
	p.clear()
	p.drawTitle(user)
	p.drawPane(user, user.feed.Seat, p.layout.own)
	if user.Overlook {
		p.drawPane(user, game.Nobody, p.layout.confirmed)
		p.drawPane(user, user.opponent, p.layout.opponent)
	}
	p.drawPress(user)
	p.drawGraph(user.latest, user.feed, user.roster.uses.direct[user.feed.Model].Has(user.feed.Seat), p.layout.graph)
	p.drawSigns(user.roster, user.Overlook, false, p.layout.signs)
	p.drawSliders(user.roster, user.Sliders, user.feed.Seat, user.opponent, p.layout.sliders)
	p.drawKeys(user)
	p.writeLabels()
	if user.helping {
		p.drawHelp(user.keys())
	}
}

func (p *playPicture) drawPane(user *Player, viewer game.Seat, area paneLayout) {
	moment := &user.latest.Moment
	scene := newPaneState(&user.feed.Header, moment, viewer)
	if viewer == user.feed.Seat {
		scene.confirmed = nil // No real screen shows where the others truly are.
	}
	p.drawHeading(user.roster, &scene, user.feed.Model, area.heading)
	framing := user.framingOf(&scene)
	p.drawField(scene, user.roster, framing, area.field)
	if user.Overlook {
		p.drawStrip(user.roster, user.feed.Model, moment, viewer, viewer == user.opponent, area.strip)
	}
}

func (p *playPicture) drawTitle(user *Player) {
	area, gap := p.layout.title, 12*p.zoom
	p.textAtRight(fmt.Sprintf("%.1f s", user.latest.At.Seconds()), p.heading, mainInk, area.CutRight(p.heading.Width("0000.0 s")))
	if user.Overlook {
		area = p.textAtRight(user.score(), p.body, mainInk, area)
	}
	area.CutRight(gap)
	for i := len(user.Models) - 1; i >= 0; i-- {
		text, ink, backing := fmt.Sprintf("%d  %s", i+1, plain(user.Models[i])), quietInk, ground
		if user.Models[i] == user.feed.Model {
			ink, backing = ground, mainInk
		}
		p.chip(text, p.tag, ink, backing, area.CutRight(p.tag.Width(text)+22*p.zoom).Grow(-4*p.zoom))
	}
	area = p.text(plain(user.feed.Scenario), p.heading, mainInk, area)
	area.CutLeft(gap)
	area = p.text("You are "+user.roster.Name(user.feed.Seat)+".", p.body, mainInk, area)
	area.CutLeft(gap)
	if notice := p.strong.Shorten(plain(user.latest.Notice), area.Size().X-22*p.zoom); notice != "" {
		p.chip(notice, p.strong, mainInk, noteInk, area.CutLeft(p.strong.Width(notice)+22*p.zoom).Grow(-4*p.zoom))
	}
}

func (p *playPicture) drawKeys(user *Player) {
	area := p.drawHelpHint(p.layout.keys)
	if user.problem != "" {
		p.text(plain(user.problem), p.tag, alarmInk, area)
		return
	}
	keys, width := user.bindings.help(false), 0.0
	for _, key := range keys {
		width += p.tag.Width(key.key) + p.small.Width(" "+key.does) + 18*p.zoom
	}
	if width > area.Size().X {
		keys = user.bindings.help(true)
	}
	for _, key := range keys {
		area = p.text(" "+key.does, p.small, quietInk, p.text(key.key, p.tag, mainInk, area))
		area.CutLeft(18 * p.zoom)
	}
}

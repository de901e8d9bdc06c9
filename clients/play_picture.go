package clients

import (
	"fmt"
	"image"
	"math"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
)

// playLayout divides the window of a game. A box is empty if its part is not shown.
type playLayout struct {
	zoom                               float64
	title, graph, signs, sliders, keys box
	own, confirmed, opponent           paneLayout
}

func newPlayLayout(size vec, options *PlayOptions) playLayout {
	zoom := zoomFor(size, inWindow.baseSize())
	l, rest, gap := playLayout{zoom: zoom}, box{high: size}, math.Round(pageMargin*zoom)
	rest.cutLeft(gap)
	rest.cutRight(gap)
	l.title = rest.cutTop(math.Round(30 * zoom))
	rest.cutBottom(3 * zoom)
	l.keys = rest.cutBottom(18 * zoom)
	if len(options.Sliders) > 0 {
		l.sliders = rest.cutBottom(32 * zoom)
	}
	l.signs = rest.cutBottom(20 * zoom)
	if !options.Overlook {
		l.own = newPane(rest.cutLeft(math.Round(rest.size().x*0.62)), zoom)
	} else {
		l.own = newPane(rest.cutLeft(math.Round(min(rest.size().y, rest.size().x*0.48))), zoom)
	}
	rest.cutLeft(gap)
	if options.Overlook {
		row := rest.cutTop(math.Round(min(rest.size().x/2+30*zoom, rest.size().y*0.62)))
		l.confirmed, l.opponent = newPane(row.cell(0, 2, 1, vec{gap, 0}), zoom), newPane(row.cell(1, 2, 1, vec{gap, 0}), zoom)
	}
	l.graph = rest.cutTop(320 * zoom)
	return l
}

// playPicture draws a game at one size.
type playPicture struct {
	sheet
	layout playLayout
}

func newPlayPicture(size image.Point, options *PlayOptions) *playPicture {
	l := newPlayLayout(sizeOf(size), options)
	return &playPicture{newSheet(size, l.zoom), l}
}

func (p *playPicture) draw(user *player) {
	p.clear()
	p.drawTitle(user)
	p.drawPane(user, user.feed.Seat, p.layout.own)
	if user.Overlook {
		p.drawPane(user, sim.Nobody, p.layout.confirmed)
		p.drawPane(user, user.opponent, p.layout.opponent)
	}
	p.drawPress(user)
	p.drawGraph(user.latest, user.feed, p.layout.graph)
	p.drawSigns(user.roster, user.Overlook, p.layout.signs)
	p.drawSliders(user.roster, user.Sliders, user.feed.Seat, user.opponent, p.layout.sliders)
	p.drawKeys(user)
	p.writeLabels()
	if user.helping {
		p.drawHelp(user.keys())
	}
}

func (p *playPicture) drawPane(user *player, viewer sim.Seat, area paneLayout) {
	moment := &user.latest.Moment
	scene := newScene(&user.feed.Header, moment, viewer)
	if viewer == user.feed.Seat {
		scene.ghosts = nil // No real screen shows where the others truly are.
	}
	p.drawHeading(user.roster, &scene, plain(user.feed.Model), area.heading)
	p.drawScene(scene, user.roster, user.framing(), area.field)
	if user.Overlook {
		p.drawStrip(user.roster, moment, viewer, viewer == user.opponent, area.strip)
	}
}

// drawPress rings the place of the latest click, for a moment.
func (p *playPicture) drawPress(user *player) {
	const fade = 400 * time.Millisecond
	if age := user.now.Sub(user.pressed); !user.pressed.IsZero() && age < fade {
		field := p.layout.own.field
		c, at := p.within(field.grow(-1)), p.lensFor(user.framing(), field).show(user.last.Target)
		with := pen{ink: pale(mainInk, float64(age)/float64(fade)), width: 1.5}
		if c.ring(at, 6*p.zoom, with); user.last.Action == sim.Throw {
			c.cross(at, 10*p.zoom, with)
		}
	}
}

func (p *playPicture) drawTitle(user *player) {
	area, gap := p.layout.title, 12*p.zoom
	p.textAtRight(fmt.Sprintf("%.1f s", user.latest.At.Seconds()), p.heading, mainInk, area.cutRight(p.heading.width("0000.0 s")))
	if user.Overlook {
		area = p.textAtRight(user.score(), p.body, mainInk, area)
	}
	area.cutRight(gap)
	for i := len(user.Models) - 1; i >= 0; i-- {
		text, ink, backing := fmt.Sprintf("%d  %s", i+1, plain(user.Models[i])), quietInk, ground
		if user.Models[i] == user.feed.Model {
			ink, backing = ground, mainInk
		}
		p.chip(text, p.tag, ink, backing, area.cutRight(p.tag.width(text)+22*p.zoom).grow(-4*p.zoom))
	}
	area = p.text(plain(user.feed.Scenario), p.heading, mainInk, area)
	area.cutLeft(gap)
	area = p.text("You are "+user.roster.Name(user.feed.Seat)+".", p.body, mainInk, area)
	area.cutLeft(gap)
	if notice := p.strong.shorten(plain(user.latest.Notice), area.size().x-22*p.zoom); notice != "" {
		p.chip(notice, p.strong, mainInk, noteInk, area.cutLeft(p.strong.width(notice)+22*p.zoom).grow(-4*p.zoom))
	}
}

func (p *playPicture) drawKeys(user *player) {
	area := p.drawHelpHint(p.layout.keys)
	if user.problem != "" {
		p.text(plain(user.problem), p.tag, alarmInk, area)
		return
	}
	for _, key := range user.keys()[:3] {
		area = p.text(" "+key.does, p.small, quietInk, p.text(key.key, p.tag, mainInk, area))
		area.cutLeft(18 * p.zoom)
	}
}

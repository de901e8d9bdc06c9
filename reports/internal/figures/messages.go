package figures

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

const (
	modelHeadingHeight vg.Length = 24
	timeAxisHeight     vg.Length = 44
)

// messagesFigure stacks a message diagram for each recording, on one time scale.
func messagesFigure(recordings []*recording.Recording, shown ...string) chart.Figure {
	s, seats := recordings[0].Scenario, laneSeats(recordings, shown)
	var diagrams []*messageDiagram
	for _, r := range recordings {
		diagrams = append(diagrams, newMessageDiagram(r, seats))
	}
	window := timeWindow(diagrams)
	lanes := newLanes(seats)
	notes := append(describe.RunConditions(recordings),
		"The "+s.HubName()+" lane is the server, or the peers' relay. An arrow is the first copy to arrive. Arrows and marks take the colour of the player who pressed.")
	if len(seats) < len(s.Players) {
		notes = append(notes, fmt.Sprintf("%d of the %d players have a lane: those who pressed, those in range with the lowest and highest ping, and any that --show names.", len(seats), len(s.Players)))
	}
	if slices.ContainsFunc(diagrams, (*messageDiagram).hasDirect) {
		notes = append(notes, "An arrow from player to player takes their direct path. The relay's copy is then not drawn, though a tick is confirmed only by it.")
	}
	return chart.Figure{
		Title:  s.Name + ": from each press to every screen",
		Notes:  notes,
		Legend: messagesLegend(measure.HasAttacks(s.Game)),
		Width:  chart.Width, BodyHeight: vg.Length(len(diagrams)) * (modelHeadingHeight + lanes.height + timeAxisHeight),
		Body: func(c draw.Canvas) {
			for i, e := range diagrams {
				drawDiagram(chart.Row(c, i, len(diagrams)), e, lanes, window)
			}
		},
	}
}

// timeWindow holds every mark and arrow, in milliseconds.
func timeWindow(diagrams []*messageDiagram) chart.Extent {
	const shortest = 100
	window := chart.Extent{Low: math.Inf(1), High: math.Inf(-1)}
	for _, e := range diagrams {
		for _, m := range e.marks {
			window.Include(format.Millis(m.at))
		}
		for _, a := range e.arrows {
			window.Include(format.Millis(a.Arrival))
		}
	}
	if window.Low > window.High/4 && !math.IsInf(window.Low, 0) {
		window.Include(window.Low + shortest)
		return window
	}
	return chart.Extent{Low: 0, High: max(window.High, shortest)}
}

// lanes places the rows of a diagram: half the players above the hub, the others
// below it, and the confirmed ticks at the foot.
type lanes struct {
	order []game.Seat
	// depth is how far each lane lies below the top.
	depth  map[game.Seat]vg.Length
	height vg.Length
}

func newLanes(seats []game.Seat) lanes {
	const outerRoom, hubRoom, playerRoom, confirmedRoom = 48, 46, 54, 62
	l := lanes{depth: map[game.Seat]vg.Length{}}
	add := func(lane game.Seat, room vg.Length) {
		l.height += room
		l.order, l.depth[lane] = append(l.order, lane), l.height
	}
	for place, seat := range seats {
		switch place {
		case 0:
			add(seat, outerRoom)
		case (len(seats) + 1) / 2:
			add(netcode.Hub, hubRoom)
			add(seat, hubRoom)
		default:
			add(seat, playerRoom)
		}
	}
	if len(seats) == 1 {
		add(netcode.Hub, hubRoom)
	}
	add(confirmedLane, confirmedRoom)
	l.height += outerRoom
	return l
}

func drawDiagram(c draw.Canvas, e *messageDiagram, l lanes, window chart.Extent) {
	heading := e.Result.Model
	if len(e.Presses) < e.AllPresses {
		heading += fmt.Sprintf(": the first %d of %d presses", len(e.Presses), e.AllPresses)
	}
	if problem := describe.Failure(&e.Result); problem != "" {
		heading += " (" + problem + ")"
	}
	chart.WriteLine(c, chart.Bold(13), vg.Point{X: c.Min.X, Y: c.Max.Y - 16}, c.Size().X, heading)
	c.Max.Y -= modelHeadingHeight

	p := chart.NewPanel("true time (ms)", "")
	window.Apply(&p.X)
	p.X.Tick.Marker = chart.RoundTicks(16)
	p.Y.Min, p.Y.Max = -l.height.Points(), 0
	p.Y.Width, p.Y.Tick.Length = 0, 0
	p.Y.Padding = 6
	p.Y.Tick.Label.Font = chart.Bold(11).Font
	var names plot.ConstantTicks
	for _, lane := range l.order {
		names = append(names, plot.Tick{Value: -l.depth[lane].Points(), Label: e.laneName(lane)})
	}
	p.Y.Tick.Marker = names
	p.Add(chart.PlotterFunc(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		paintDiagram(c, e, l, func(at time.Duration, lane game.Seat) vg.Point {
			return vg.Point{X: x(format.Millis(at)), Y: y(-l.depth[lane].Points())}
		})
	}))
	if e.AllPresses == 0 {
		p.Add(chart.CentreNote("nobody pressed anything"))
	}
	p.Draw(c)
}

func (e *messageDiagram) laneName(lane game.Seat) string {
	switch lane {
	case netcode.Hub:
		return e.setup.HubName()
	case confirmedLane:
		return "confirmed"
	}
	if bands.Needed(e.Scenario) {
		return e.name(lane) + ", " + format.Decimal(format.Millis(e.Scenario.Players[lane].Link.Ping), 0) + " ms"
	}
	return e.name(lane)
}

// place picks a player's colour.
func (e *messageDiagram) place(seat game.Seat) game.Seat {
	return game.Seat(slices.Index(e.seats, seat))
}

func playerStyle(seat game.Seat) chart.SeriesStyle {
	return chart.StyleAt(chart.PlayerColours, int(seat))
}

func paintDiagram(c draw.Canvas, e *messageDiagram, l lanes, place func(time.Duration, game.Seat) vg.Point) {
	for _, lane := range l.order {
		if y := place(0, lane).Y; lane != confirmedLane {
			c.StrokeLine2(draw.LineStyle{Color: chart.Muted, Width: 0.8}, c.Min.X, y, c.Max.X, y)
		}
	}
	for _, m := range e.marks {
		if m.lane == confirmedLane {
			guide := draw.LineStyle{Color: chart.Muted, Width: 0.5, Dashes: []vg.Length{1, 2.5}}
			c.StrokeLines(guide, []vg.Point{place(m.at, m.lane), place(m.at, l.order[0])})
		}
	}
	for _, a := range e.arrows {
		paintArrow(c, place(a.Sent, a.From), place(a.Arrival, a.To), playerStyle(e.place(a.owner)).Colour, a.PacketInfo.Last == 0, a.Lost)
	}

	marks := slices.Clone(e.marks)
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.kind, b.kind) })
	labels := chart.LabelLayout{Canvas: c}
	for _, m := range marks {
		// Labels go on the side away from the hub, where there are fewer arrows.
		side := vg.Length(1)
		if l.depth[m.lane] > l.depth[netcode.Hub] {
			side = -1
		}
		labels.Place(place(m.at, m.lane), side, l.labelRows(m.lane), m.label)
	}
	labels.Draw()
	// Marks often coincide, so the large ones go underneath.
	for _, kind := range []markKind{hitMark, seenHitMark, pressMark, confirmMark, shownMark} {
		for _, m := range marks {
			if m.kind == kind {
				paintMark(c, place(m.at, m.lane), kind, playerStyle(e.place(m.owner)).Colour)
			}
		}
	}
}

// labelRows is how many rows of labels fit beside a lane.
func (l lanes) labelRows(lane game.Seat) int {
	if last := len(l.order) - 1; lane == l.order[0] || lane == l.order[last-1] || lane == l.order[last] {
		return 3
	}
	return 2
}

func paintArrow(c draw.Canvas, from, to vg.Point, colour color.Color, isState, lost bool) {
	line := draw.LineStyle{Color: colour, Width: 1.4}
	if isState {
		line.Width, line.Dashes = 1.1, []vg.Length{4, 2.5}
	}
	if lost {
		end := from.Add(to.Sub(from).Scale(0.6))
		c.StrokeLines(line, []vg.Point{from, end})
		chart.Cross.Draw(c, end, 3.5, colour, colour)
		return
	}
	const headLength, headWidth = 8, 2.8
	flight := to.Sub(from)
	along := flight.Scale(1 / vg.Length(math.Sqrt(float64(flight.Dot(flight)))))
	base, side := to.Sub(along.Scale(headLength)), vg.Point{X: -along.Y, Y: along.X}.Scale(headWidth)
	c.StrokeLines(line, []vg.Point{from, base})
	c.FillPolygon(colour, []vg.Point{to, base.Add(side), base.Sub(side)})
}

func paintMark(c draw.Canvas, at vg.Point, kind markKind, colour color.Color) {
	switch kind {
	case pressMark:
		chart.Square.Draw(c, at, 4.2, colour, colour)
	case confirmMark:
		chart.Diamond.Draw(c, at, 3.4, chart.Background, colour)
	case hitMark:
		chart.Star.Draw(c, at, 5.6, colour, colour)
	case seenHitMark:
		chart.Star.Draw(c, at, 5.6, colour, chart.Background)
	case shownMark:
		chart.Circle.Draw(c, at, 3, colour, chart.Background)
	}
}

func messagesLegend(hasAttacks bool) []chart.LegendEntry {
	arrowEntry := func(label string, isState, lost bool) chart.LegendEntry {
		return chart.LegendEntry{Label: label, Sample: func(c draw.Canvas, from, to vg.Point) {
			if lost {
				from, to = from.Add(vg.Point{X: 10}), to.Add(vg.Point{X: 10})
			}
			paintArrow(c, from, to, chart.Foreground, isState, lost)
		}}
	}
	markEntry := func(label string, kind markKind) chart.LegendEntry {
		return chart.LegendEntry{Label: label, Sample: func(c draw.Canvas, _, to vg.Point) { paintMark(c, to.Sub(vg.Point{X: 6}), kind, chart.Foreground) }}
	}
	entries := []chart.LegendEntry{
		arrowEntry("command", false, false), arrowEntry("state", true, false), arrowEntry("lost", false, true),
		markEntry("press", pressMark), markEntry("confirmed", confirmMark), markEntry("first shown", shownMark),
	}
	if hasAttacks {
		entries = append(entries, markEntry("hit", hitMark), markEntry("hit shown", seenHitMark))
	}
	return entries
}

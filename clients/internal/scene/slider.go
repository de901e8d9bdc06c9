package scene

import (
	"math"
	"strconv"

	"github.com/synclab-dev/synclab/game"
)

// Slider is a value of the scenario that can be changed from a window.
type Slider struct {
	// Seat is the player whose value it is, or game.Nobody for a value of the match.
	Seat       game.Seat
	Name, Unit string
	// A Direct one is of the path between Seat and Peer, and is shown with those two.
	Direct bool
	Peer   game.Seat
	// Value runs from 0 to Max, and is dragged to multiples of Step. All are in Unit.
	Value, Max, Step float64
}

func (s *Slider) joins(a, b game.Seat) bool {
	return s.Seat == a && s.Peer == b || s.Seat == b && s.Peer == a
}

// The scale is quadratic, because small values need the finer hand.

func (s *Slider) share() float64 { return math.Sqrt(min(s.Value/s.Max, 1)) }

func (s *Slider) slideTo(share float64) { s.set(share * share * s.Max) }

func (s *Slider) set(value float64) { s.Value = min(max(math.Round(value/s.Step)*s.Step, 0), s.Max) }

// placedSlider is a slider on show.
type placedSlider struct {
	*Slider
	label, track box
}

// placeSliders lays out those of two players, of the path between them and of the match, in a row.
func placeSliders(sliders []Slider, left, right game.Seat, area box, zoom float64) (placed []placedSlider) {
	for _, seat := range [...]game.Seat{left, right, game.Nobody} {
		for i := range sliders {
			if s := &sliders[i]; s.Direct && seat == game.Nobody && s.joins(left, right) || !s.Direct && s.Seat == seat {
				placed = append(placed, placedSlider{Slider: &sliders[i]})
			}
		}
	}
	const fullRow = 7
	columns := max(len(placed), fullRow)
	if len(placed) == 1 {
		columns = 1
	}
	for i := range placed {
		track := area.Cell(i, columns, 1, xy(18*zoom, 0))
		track.CutTop(2 * zoom)
		placed[i].label = track.CutTop(15 * zoom)
		track.CutLeft(5 * zoom)
		track.CutRight(5 * zoom)
		placed[i].track = track
	}
	return placed
}

func (p *surface) drawSliders(roster *roster, sliders []Slider, left, right game.Seat, area box) {
	for _, s := range placeSliders(sliders, left, right, area, p.zoom) {
		name, ink := s.Name, quietInk
		if s.Seat != game.Nobody && !s.Direct {
			name, ink = roster.Name(s.Seat)+" "+name, seatInk(s.Seat)
		}
		p.text(name, p.small, mainInk, p.textAtRight(strconv.FormatFloat(math.Round(s.Value*100)/100, 'f', -1, 64)+" "+s.Unit, p.tag, mainInk, s.label))
		y := s.track.Centre().Y
		start, end := xy(s.track.Low.X, y), xy(s.track.High.X, y)
		knob := start.Lerp(end, s.share())
		p.line(start, end, pen{ink: edgeInk, width: 3})
		p.line(start, knob, pen{ink: ink, width: 3})
		p.disc(knob, 5.5*p.zoom, ink)
		p.disc(knob, 2.5*p.zoom, ground)
	}
}

// sliderDrag is the mouse's hold on a slider.
type sliderDrag struct{ held *Slider }

// work drags a slider, or nudges it with the wheel. It returns the one that changed, or nil.
func (h *sliderDrag) work(in Input, placed []placedSlider, zoom float64) (changed *Slider) {
	for _, s := range placed {
		before, over := s.Value, s.track.Grow(5*zoom).Has(in.Cursor)
		if over && in.Clicked {
			h.held = s.Slider
		}
		if h.held == s.Slider {
			s.slideTo(shareAcross(s.track, in.Cursor.X))
		} else if in.Wheel != 0 && (over || s.label.Has(in.Cursor)) {
			s.set(s.Value + math.Copysign(s.Step, in.Wheel))
		}
		if s.Value != before {
			changed = s.Slider
		}
	}
	if !in.Holding {
		h.held = nil
	}
	return changed
}

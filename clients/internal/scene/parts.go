package scene

import (
	"fmt"
	"image"
	"strings"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/clients/internal/typeface"
	"github.com/synclab-dev/synclab/game"
)

// Canvas is the room for one part of a page: a size in pixels, and the pixels in a point.
type Canvas struct {
	Size image.Point
	Zoom float64
}

// Drawing is one part of a page, which sets the words round it itself. The next drawing overwrites its list.
type Drawing struct {
	List *display.List
	// Title and Note head a screen, and Alt says what it shows to someone who cannot see it.
	Title, Note, Alt string
	Spots            []Spot
	parts            *Parts
}

// Spot is a place in a drawing that stands for one of a tape's attacks, by its index.
type Spot struct {
	At     vec
	Attack int
}

// Width is the room that the scene has left for a text, which a page sets in a font of its own.
func (d Drawing) Width(text display.Text) float64 {
	p := d.parts
	if p.measures[text.Font] == nil {
		p.measures[text.Font] = typeface.New(text.Font)
	}
	return p.measures[text.Font].Width(text.Text)
}

// Parts draws the parts of one page, one at a time, and keeps their fonts. The zero value is ready.
type Parts struct {
	surface surface
	// faces are by zoom, as the parts of one page have several.
	faces    map[float64]faces
	measures map[display.Font]*typeface.Face
}

// begin returns an empty surface, whose background is the page's.
func (p *Parts) begin(c Canvas) *surface {
	s := &p.surface
	const mostZooms = 8
	if s.zoom != c.Zoom {
		if len(p.faces)%mostZooms == 0 {
			p.faces, p.measures = map[float64]faces{}, map[display.Font]*typeface.Face{}
		}
		if _, known := p.faces[c.Zoom]; !known {
			p.faces[c.Zoom] = newFaces(c.Zoom)
		}
		s.list, s.zoom, s.faces = new(display.List), c.Zoom, p.faces[c.Zoom]
	}
	s.list.Size, s.clip = c.Size, image.Rectangle{Max: c.Size}
	s.labels, s.list.Items = s.labels[:0], s.list.Items[:0]
	return s
}

func (p *Parts) end() Drawing {
	p.surface.writeLabels()
	return Drawing{List: p.surface.list, parts: p}
}

// unframed is the field of a pane that fills its canvas. Its edge lies outside, as the page draws one.
func (c Canvas) unframed() box { return box{High: display.SizeOf(c.Size)}.Grow(1) }

// endScreen adds the words that go with a pane.
func (p *Parts) endScreen(roster *roster, s *paneState, model string) Drawing {
	d := p.end()
	d.Title, d.Alt = roster.paneTitle(s.viewer), s.inWords(roster)
	switch {
	case s.viewer == game.Nobody && s.Ready:
		d.Note = fmt.Sprint("tick ", roster.Rate.TickAt(s.Time))
	case s.viewer == game.Nobody || !s.Ready && s.Ping == 0:
	case roster.uses.direct[model].Has(s.viewer):
		d.Note = milliseconds(s.Ping) + " direct"
	default:
		d.Note = milliseconds(s.Ping) + " ping"
	}
	return d
}

// inWords says where the players are on a screen, and how they fare.
func (s *paneState) inWords(roster *roster) string {
	if !s.Ready {
		return "No world to show."
	}
	var parts []string
	for seat := range game.Seat(len(roster.Players)) {
		if body := &s.Bodies[seat]; body.Present && (len(parts) < fewPlayers && !roster.crowd || s.chosen(seat)) {
			part := fmt.Sprintf("%s at %.0f, %.0f", roster.Name(seat), body.Pos.X.Units(), body.Pos.Y.Units())
			if roster.uses.health {
				part += fmt.Sprint(" with health ", body.HP)
			}
			parts = append(parts, part)
		}
	}
	for _, note := range [...]string{s.stalling(roster), s.untoldOf(roster)} {
		if note != "" {
			parts = append(parts, note)
		}
	}
	return strings.Join(parts, "; ") + "."
}

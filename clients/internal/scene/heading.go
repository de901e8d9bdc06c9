package scene

import (
	"fmt"

	"github.com/synclab-dev/synclab/clients/internal/typeface"
	"github.com/synclab-dev/synclab/game"
)

func (c *roster) paneTitle(viewer game.Seat) string {
	if viewer == game.Nobody {
		return "Confirmed world"
	}
	return c.Name(viewer) + "'s screen"
}

// drawHeading labels a pane. The wording goes by the width alone where it can, so
// that neighbours match and nothing flickers as the numbers grow.
func (p *surface) drawHeading(roster *roster, s *paneState, model string, area box) {
	subject, short := roster.paneTitle(s.viewer), "Confirmed"
	var figure, shortFigure string
	switch {
	case s.viewer != game.Nobody:
		if short = roster.Name(s.viewer); s.Ready || s.Ping > 0 {
			shortFigure = " · " + milliseconds(s.Ping)
			if figure = shortFigure + " ping"; roster.uses.direct[model].Has(s.viewer) {
				figure = shortFigure + " direct"
			}
		}
	case s.Ready:
		figure = fmt.Sprintf(" · tick %d", roster.Rate.TickAt(s.Time))
	}
	wordings := []struct {
		leastWidth              float64
		subject, figure         string
		subjectFace, detailFace *typeface.Face
	}{
		{290, subject, figure, p.strong, p.body},
		{240, subject, figure, p.tag, p.small},
		{190, subject, figure, p.tag, p.tiny},
		{0, short, figure, p.tag, p.small},
		{0, short, shortFigure, p.tag, p.small},
	}
	for i, w := range wordings {
		detail := w.figure + " · " + plain(model)
		width := max(w.leastWidth*p.zoom, w.subjectFace.Width(w.subject)+w.detailFace.Width(detail))
		if width <= area.Size().X || i == len(wordings)-1 {
			p.text(detail, w.detailFace, quietInk, p.text(w.subject, w.subjectFace, mainInk, area))
			return
		}
	}
}

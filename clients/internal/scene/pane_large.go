package scene

import (
	"cmp"
	"slices"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/game"
)

// A large match's map cannot be read whole. A player's screen follows that player, with an overview
// in its corner. The confirmed world shows everything, with what is far off as dots.

// follow returns the framing of a pane, given the one that holds the whole match.
func (c *roster) follow(s *paneState, whole box) box {
	if size := whole.Size(); !c.large || c.painted() || s.viewer == game.Nobody || max(size.X, size.Y) <= widest*1.25 {
		return whole
	}
	s.overview = whole
	return c.around(s.viewer, &s.View)
}

// distant reports whether bodies are too small for their details.
func (p *pane) distant() bool {
	return p.roster.large && (p.roster.radius.Units()*p.viewport.scale < 2*p.zoom || p.field.Size().Y > 2*widest*p.viewport.scale)
}

// chosenRing is how far, in points, the ring round a chosen player of a crowd stands out.
const chosenRing = 8

// chosen reports whether a body is the viewer's or that of a player whose screen is on show.
func (s *paneState) chosen(seat game.Seat) bool {
	return seat == s.viewer || slices.Contains(s.followed, seat)
}

// culled reports whether a large match leaves out what lies between two places.
func (p *pane) culled(from, to game.Point) bool {
	if !p.roster.large {
		return false
	}
	a, b := p.viewport.show(from), p.viewport.show(to)
	return !box{Low: a, High: a}.Union(box{Low: b, High: b}).Grow(1 + p.roster.radius.Units()*p.viewport.scale).Overlaps(p.field)
}

// dot stands for a body that is too small to draw.
func (p *pane) dot(c canvas, seat game.Seat, at vec, radius float64) {
	switch {
	case !p.Bodies[seat].Alive():
	case p.roster.isPlayer(seat):
		c.disc(at, radius, seatInk(seat))
	default:
		c.disc(at, radius*0.6, quietInk)
	}
}

// named returns the bodies that get a tag, the most needed first.
func (p *pane) named() (seats []game.Seat) {
	for seat := range game.Seat(len(p.Bodies)) {
		body := &p.Bodies[seat]
		minor := p.roster.large && (p.distant() || !p.roster.isPlayer(seat) && p.wounds[seat] == 0) || p.thumbnail && !p.featured(seat)
		if body.Present && !p.culled(body.Pos, body.Pos) && (!minor || p.chosen(seat)) {
			seats = append(seats, seat)
		}
	}
	if !p.roster.large {
		return seats
	}
	distance := func(seat game.Seat) float64 {
		if p.chosen(seat) {
			return 0
		}
		return p.viewport.show(p.Bodies[seat].Pos).Minus(p.field.Centre()).Length()
	}
	slices.SortStableFunc(seats, func(a, b game.Seat) int { return cmp.Compare(distance(a), distance(b)) })
	const roomEach = 130 * 130 // In square points.
	return seats[:min(len(seats), max(int(area(p.field)/(p.zoom*p.zoom)/roomEach), 2))]
}

// drawOverview has the whole map as this screen knows it, and a frame round the part on show.
func (p *pane) drawOverview() {
	const leastPane = 170 // In points.
	side := min(p.field.Size().X, p.field.Size().Y)
	if p.overview == (box{}) || side < leastPane*p.zoom {
		return
	}
	corner := p.field.Grow(-4 * p.zoom)
	if own := p.viewport.show(p.Bodies[p.viewer].Pos); own.X > p.field.Low.Lerp(p.field.High, 0.6).X {
		corner = corner.CutLeft(side / 4) // Near the map's edge, the player is off the middle.
	} else {
		corner = corner.CutRight(side / 4)
	}
	corner = corner.CutTop(side / 4)
	small := fit(p.overview, corner)
	corner = small.showBox(p.overview)
	p.fill(corner.Grow(1), wallInk)
	p.fill(corner, beyond)
	c := p.within(corner)
	for seat := range game.Seat(len(p.Bodies)) {
		p.dot(c, seat, small.show(p.Bodies[seat].Pos), 1.3*p.zoom)
	}
	c.frame(small.showBox(box{Low: units(p.viewport.pointAt(p.field.Low)), High: units(p.viewport.pointAt(p.field.High))}), pen{ink: mainInk, width: 1})
	p.placer.tags = append(p.placer.tags, corner)
}

// drawFollowed frames, in the confirmed world, what the screens beside it show.
func (p *pane) drawFollowed() {
	if p.viewer != game.Nobody || !p.roster.large || p.field.Size().Y <= 1.25*widest*p.viewport.scale {
		return
	}
	for _, seat := range p.followed {
		if seat != game.Nobody && p.roster.isPlayer(seat) {
			p.frame(p.viewport.showBox(p.roster.around(seat, &p.View)), pen{ink: seatInk(seat), width: 1.2})
		}
	}
}

// closeUp frames an attack alike on each screen of a large match: the attacker, and its target if it has one.
func closeUp(view *game.View, attacker, target game.Seat) box {
	from := units(view.Bodies[attacker].Pos)
	to := from
	if target != game.Nobody {
		to = units(view.Bodies[target].Pos)
	}
	side := max(to.Minus(from).Length()*1.4, widest/2)
	return display.Around(from.Lerp(to, 0.5), xy(side, side))
}

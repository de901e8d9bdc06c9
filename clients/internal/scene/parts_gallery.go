package scene

import (
	"slices"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// Gallery draws every screen of an open match, for someone who has no seat in it.
type Gallery struct {
	parts  *Parts
	roster *roster
	feed   *recording.Feed
	latest *recording.LiveMoment
}

// NewGallery returns a gallery for the matches of a feed's scenario.
func NewGallery(feed *recording.Feed, parts *Parts) *Gallery {
	g := &Gallery{parts: parts, roster: newRoster(feed.Roster), latest: new(recording.LiveMoment)}
	g.roster.open = feed.Open
	g.Refresh(feed)
	return g
}

// Aspect is the width over the height that suits the game, or 0 for any.
func (g *Gallery) Aspect() float64 { return g.roster.aspect() }

// Refresh moves on to the present, so that the screens drawn next are of one instant.
func (g *Gallery) Refresh(feed *recording.Feed) {
	names := g.latest.Names
	if g.feed, g.latest = feed, feed.Latest(); !slices.Equal(names, g.latest.Names) {
		g.roster.rename(g.latest.Names)
	}
	g.roster.uses.noteFrame(&g.latest.Confirmed)
}

// Screen draws a player's screen as the player has it, with the confirmed world dashed within it. With game.Nobody it draws that world.
func (g *Gallery) Screen(viewer game.Seat, c Canvas) Drawing {
	state := newPaneState(&g.feed.Header, &g.latest.Moment, viewer)
	state.thumbnail = viewer != game.Nobody
	g.parts.begin(c).drawField(state, g.roster, g.roster.around(viewer, &state.View), c.unframed())
	return g.parts.endScreen(g.roster, &state, g.feed.Model)
}

package measure

import (
	"time"

	"github.com/synclab-dev/synclab/game"
)

// untold reports whether a screen's last frame had not been told of a player.
func (o *observer) untold(screen, player game.Seat) bool {
	view := &o.seats[screen].view
	return view.Ready && view.Bodies[player].Life == game.Unseen
}

// popsIn reports whether a frame puts a player in plain sight who was there all along.
func (o *observer) popsIn(screen, player game.Seat, view *game.View) bool {
	const justNow = 250 * time.Millisecond
	body, spawnedAt := &view.Bodies[player], o.setup.Rate.TimeOf(o.seats[player].spawned)
	return o.untold(screen, player) && body.Alive() && view.Time.Sub(spawnedAt) > justNow && o.setup.Arena.InSight(view.Bodies[screen].Pos, body.Pos)
}

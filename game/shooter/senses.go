package shooter

import (
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/bot"
)

// senses follow one enemy on a bot's screen. The screen shows enemies behind walls too,
// as a top-down game's does, but a bot reacts only to one that it has a line of fire to.
type senses struct {
	arena     *game.Arena
	seat      game.Seat
	reach     game.Length
	delay     time.Duration
	reactions bot.Reactions

	// enemy is Nobody if nobody else is alive.
	enemy game.Seat
	life  int
	// untold is set if, with no enemy, there are players of whom the screen is not told.
	untold bool
	// While the enemy is in sight, noticedAt is when the bot will have reacted to that.
	inSight   bool
	noticedAt time.Duration
	// trail is a ring of the enemy's last frames, of which there have been so many.
	trail  []glimpse
	frames int
}

type glimpse struct {
	at            time.Duration
	pos, velocity game.Point
}

// look keeps to an enemy while it is in sight. Otherwise it takes the nearest in sight, or the nearest of all.
func (s *senses) look(now time.Duration, view *game.View) {
	me := view.Bodies[s.seat].Pos
	sees := func(b *game.DrawnBody) bool {
		gap := b.Pos.Sub(me)
		return gap.Dot(gap) <= int64(s.reach*s.reach) && s.arena.InSight(me, b.Pos)
	}
	enemy, inSight := s.enemy, s.inSight && view.Bodies[s.enemy].Alive() && sees(&view.Bodies[s.enemy])
	if !inSight {
		enemy = game.Nobody
		var nearest int64
		for seat := range game.Seat(len(view.Bodies)) {
			b := &view.Bodies[seat]
			if !b.Alive() {
				continue
			}
			gap := b.Pos.Sub(me)
			nearer := enemy == game.Nobody || gap.Dot(gap) < nearest
			if seat == s.seat || inSight && !nearer {
				continue
			}
			if seen := sees(b); seen || nearer && !inSight {
				enemy, nearest, inSight = seat, gap.Dot(gap), seen
			}
		}
	}
	if enemy == game.Nobody {
		s.enemy, s.inSight, s.untold = enemy, false, bot.Untold(view)
		return
	}
	b := &view.Bodies[enemy]
	if enemy != s.enemy || b.Life != s.life {
		s.enemy, s.life, s.inSight, s.frames = enemy, b.Life, false, 0
	}
	if inSight && !s.inSight {
		s.noticedAt = max(now, 0) + s.reactions.Next()
	}
	s.inSight, s.trail[s.frames%len(s.trail)] = inSight, glimpse{now, b.Pos, b.Velocity}
	s.frames++
}

// engaged reports whether the enemy has been in sight for a reaction.
func (s *senses) engaged(now time.Duration) bool { return s.inSight && now >= s.noticedAt }

// tracked returns where the enemy would be if it had gone on as it was going one delay ago.
func (s *senses) tracked(now time.Duration) game.Point {
	frame := s.frames - 1
	for frame > max(s.frames-len(s.trail), 0) && now-s.trail[frame%len(s.trail)].at < s.delay {
		frame--
	}
	old := &s.trail[frame%len(s.trail)]
	return old.pos.Add(old.velocity.Scale(min(now-old.at, time.Second).Microseconds(), int64(second)))
}

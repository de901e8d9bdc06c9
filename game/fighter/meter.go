package fighter

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
)

const (
	// unseenStartupFrames is the mean number of startup frames that my screen never drew, over the other's confirmed
	// attacks. A screen that is slower than the tick rate skips frames, and those count.
	unseenStartupFrames = "unseen_startup_frames"
	// heavyBlockRate is the share that I blocked, of the heavies that hit me or that I blocked.
	heavyBlockRate = "heavy_block_rate"
)

// giveUp is how long an attack waits for a screen that has gone dark.
const giveUp = 30 * time.Second

// meter measures each fighter as a defender.
type meter struct {
	rules
	rate      game.Rate
	defenders [2]defender
}

type defender struct {
	present bool
	// shown is the tick on its screen.
	shown game.Tick
	// open are the attacks on it, drawn or confirmed, that have not been counted.
	open []startup
	// facing is the last attack on it to be confirmed.
	facing game.Action

	attacks, unseen, heavies, blocks int
}

// startup is the beginning of one attack. A screen may draw it before it is confirmed,
// at other ticks than those confirmed, or although it never is.
type startup struct {
	seq game.Seq
	// It was confirmed for the ticks from began up to ended. Until then began is 0.
	began, ended game.Tick
	drawn        [mostFrames]bool
}

func newMeter(setup *game.Setup) game.Meter {
	m := &meter{rules: readRules(setup), rate: setup.Rate}
	for seat := range m.defenders {
		m.defenders[seat].present = !setup.Players[seat].Late
	}
	return m
}

func (d *defender) find(seq game.Seq) *startup {
	i := slices.IndexFunc(d.open, func(s startup) bool { return s.seq == seq })
	if i < 0 {
		i, d.open = len(d.open), append(d.open, startup{seq: seq})
	}
	return &d.open[i]
}

func (m *meter) Drew(_ time.Duration, screen game.Seat, view *game.View) {
	d := &m.defenders[screen]
	d.shown = m.rate.TickAt(view.Time)
	p, frame := poseOf(&view.Bodies[1-screen])
	if attack := latestAttack(view, 1-screen); attack != nil && p.stance() == attacking && frame < m.moves[p.action()].startup {
		d.find(attack.Seq).drawn[frame] = true
	}
}

func (m *meter) Confirmed(_ time.Duration, events []game.Event) {
	for _, event := range events {
		switch d := &m.defenders[1-event.Seat]; {
		case event.Kind == game.Joined || event.Kind == game.Left:
			m.defenders[event.Seat].present = event.Kind == game.Joined
		case event.Kind == game.Acted && event.Action < attacks:
			m.retire(d, event)
			if d.facing = event.Action; d.present {
				s := d.find(event.Seq)
				s.began, s.ended = event.Tick, event.Tick+m.moves[event.Action].startup
			}
		case event.Name == interrupted:
			s := d.find(event.Seq)
			s.ended = min(s.ended, event.Tick)
		case event.Kind == game.Hit && d.facing == Heavy:
			d.heavies++
		case event.Name == blocked && d.facing == Heavy:
			d.heavies, d.blocks = d.heavies+1, d.blocks+1
		}
	}
}

// retire counts the attacks before a new one that no screen can show more of, and drops those that were taken back.
func (m *meter) retire(d *defender, next game.Event) {
	d.open = slices.DeleteFunc(d.open, func(s startup) bool {
		switch {
		case s.began == 0:
			return s.seq < next.Seq
		case d.shown > s.ended+m.linger:
			d.count(&s)
			return true
		default:
			return next.Tick-s.ended > m.rate.Ticks(giveUp)
		}
	})
}

// count adds an attack, unless it was cut short before its first frame.
func (d *defender) count(s *startup) {
	if s.ended > s.began {
		d.attacks++
	}
	for _, drawn := range s.drawn[:s.ended-s.began] {
		if !drawn {
			d.unseen++
		}
	}
}

func (m *meter) Report(report func(game.Seat, string, float64)) {
	for seat, d := range m.defenders {
		for i := range d.open {
			if s := &d.open[i]; s.began != 0 && d.shown >= s.ended {
				d.count(s)
			}
		}
		if d.attacks > 0 {
			report(game.Seat(seat), unseenStartupFrames, float64(d.unseen)/float64(d.attacks))
		}
		if d.heavies > 0 {
			report(game.Seat(seat), heavyBlockRate, float64(d.blocks)/float64(d.heavies))
		}
	}
}

// latestAttack returns the last attack of a fighter's on a screen, or nil.
func latestAttack(view *game.View, seat game.Seat) (latest *game.DrawnAttack) {
	for i := range view.Attacks {
		if attack := &view.Attacks[i]; attack.Attacker == seat && (latest == nil || attack.Seq > latest.Seq) {
			latest = attack
		}
	}
	return latest
}

package scene

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

// features are the parts of the lab that a match uses. The rest are left out of tags and legends.
type features struct {
	health, score, goals, aim, rewinds bool
	// cause names the damage that comes from no hit, or is empty if there is none.
	cause string
	// direct has the players that use a direct path, by model.
	direct map[string]game.SeatSet
}

func (f *features) notePackets(model string, moment *recording.Moment) {
	for _, packet := range moment.Packets {
		if packet.Direct {
			f.direct[model] = f.direct[model].With(packet.Seat).With(packet.To)
		}
	}
}

func (f *features) noteFrame(frame *recording.Frame) {
	for _, body := range frame.Bodies {
		if body.Present {
			f.health, f.score, f.goals = f.health || body.HP != 1, f.score || body.Score != 0, f.goals || body.Goal != body.Pos
		}
	}
}

// noteTape samples a tape, so that a tag is the same however the playhead got there.
func (f *features) noteTape(tape *recording.Tape) {
	const samples = 16
	f.health = f.health || slices.ContainsFunc(tape.Marks, func(m recording.Mark) bool { return m.Kind == recording.Hurt })
	f.rewinds = f.rewinds || slices.ContainsFunc(tape.Marks, rewinds)
	for _, mark := range tape.Marks {
		if iconOf(mark) != hurtIcon {
			continue
		}
		if cause := drawnWords(mark.Cause); f.cause == "" || f.cause == cause {
			f.cause = cause
		} else {
			f.cause = "other damage"
		}
	}
	for i := range time.Duration(samples + 1) {
		// The milliseconds spread the samples over a tick, or all might fall between two packets.
		moment := tape.MomentOf(tape.Length*i/samples + i*time.Millisecond)
		f.noteFrame(&moment.Confirmed)
		f.notePackets(tape.Model, moment)
	}
}

// attacks returns the actions that can hurt.
func (c *roster) attacks() (attacks []game.Action) {
	for action := range game.Action(len(c.Game.Actions)) {
		if c.Game.IsAttack(action) {
			attacks = append(attacks, action)
		}
	}
	return attacks
}

// projectiles reports whether attacks fly. Otherwise they are blows.
func (c *roster) projectiles() bool { return c.Physics().Reach > 0 }

// hitscan reports whether attacks are shots that land at once.
func hitscan(setup *game.Setup) bool {
	return slices.ContainsFunc(setup.Game.Actions, func(a game.ActionSpec) bool { return isAim(&a) }) && setup.Physics().Reach == 0
}

// isAim reports whether an action is the one that follows the pointer.
func isAim(spec *game.ActionSpec) bool { return spec.Name == "aim" && spec.Aimed && !spec.Attack }

package game

import (
	"slices"
	"time"
)

// Predictable is a simulation that predicts a player's own part of the screen for itself.
// Without it a client runs the whole game ahead of its newest snapshot, with its own
// commands alone, and draws its own body and attacks from that.
type Predictable interface {
	NewPredictor(Seat) Predictor
}

// Predictor is client-side prediction for one player. The model says when; the game says what.
type Predictor interface {
	// Life returns the player's [DrawnBody.Life] in a world.
	Life(*World) int
	// Replay starts again from a snapshot, and repeats the commands that it lacks, up to
	// a time. It returns how many ticks it ran again because of those commands.
	Replay(newest *World, pending []TimedCommand, at Time) (depth Tick)
	// Press acts on a command at once. Like DrawBody, it comes only after a Replay in the player's present life.
	Press(command Command, now Instant)
	// DrawBody changes the player's own body to what is predicted. Health and life are never predicted.
	DrawBody(at Time, me *DrawnBody)
	// DrawAttacks puts the player's predicted attacks in place of the server's. Commands
	// through settled have acted in the newest snapshot, or never will.
	DrawAttacks(now Instant, newest *World, settled Seq, view *View)
}

// TimedCommand is a command with the time that it counts from.
type TimedCommand struct {
	Command
	At Time
}

// Instant is one moment on a predicting client's three clocks.
type Instant struct {
	// Own is the time at which it draws its own player, and Seen that of the others.
	Own, Seen Time
	// Steady is never steered, and has any origin.
	Steady Time
}

// furthestPrediction bounds the work of a client whose snapshots have stopped.
const furthestPrediction = 2 * time.Second

// resimulator is the [Predictor] of a game that has none. It draws one tick behind the
// time that it is given, so that a press always falls in a tick that has not been run.
type resimulator struct {
	*Simulator
	seat Seat
	// The snapshot was of tick base. It has been run on to newer, which follows older.
	base         Tick
	older, newer World
	waiting      []TimedCommand
	inputs       []Input
	view         View
}

func (r *resimulator) Life(w *World) int {
	r.DrawWorld(w, &r.view)
	r.view.Attacks = r.view.Attacks[:0]
	return r.view.Bodies[r.seat].Life
}

func (r *resimulator) Replay(newest *World, pending []TimedCommand, at Time) (depth Tick) {
	r.base, r.waiting = newest.Tick, append(r.waiting[:0], pending...)
	r.older.CopyFrom(newest)
	r.newer.CopyFrom(newest)
	if len(pending) > 0 {
		depth = max(r.tickFor(at)-max(r.Rate.TickAt(pending[0].At), r.base+1)+1, 0)
	}
	return depth
}

func (r *resimulator) tickFor(at Time) Tick {
	return min(r.Rate.TickAt(at)-1, r.base+r.Rate.Ticks(furthestPrediction))
}

func (r *resimulator) Press(command Command, now Instant) {
	r.waiting = append(r.waiting, TimedCommand{command, now.Own})
}

func (r *resimulator) DrawBody(at Time, me *DrawnBody) {
	for r.newer.Tick < r.tickFor(at) {
		r.inputs = r.inputs[:0]
		for _, command := range r.waiting {
			if r.newer.Tick < 0 || r.Rate.TickAt(command.At) > r.newer.Tick+1 {
				break
			}
			r.inputs = append(r.inputs, Input{Seat: r.seat, Command: command.Command})
		}
		r.waiting = slices.Delete(r.waiting, 0, len(r.inputs))
		r.older.CopyFrom(&r.newer)
		r.Step(&r.newer, r.inputs)
	}
	r.Draw(&r.older, &r.newer, at.Add(-r.Rate.Span(1)), &r.view)
	own := r.view.Bodies[r.seat]
	if own.Life != me.Life {
		// A death or a new round is the server's to announce.
		me.Shown = own.Shown
		return
	}
	own.Present, own.HP, own.Score = me.Present, me.HP, me.Score
	*me = own
}

func (r *resimulator) DrawAttacks(_ Instant, _ *World, _ Seq, view *View) {
	for _, attack := range r.view.Attacks {
		if attack.Attacker != r.seat {
			continue
		}
		if servers := view.Attack(attack.AttackID); servers == nil {
			view.Attacks = append(view.Attacks, attack)
		} else if !servers.Landed {
			*servers = attack
		}
	}
	r.view.Attacks = r.view.Attacks[:0] // They are drawn once, so none outlasts the prediction.
}

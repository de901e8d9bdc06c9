package fighter

import (
	"fmt"

	"github.com/synclab-dev/synclab/game"
)

const (
	unit = game.Unit

	stageWidth, stageHeight = 800 * unit, 450 * unit
	floorY                  = 360 * unit
	halfWidth, height       = 30 * unit, 180 * unit

	// attacks counts the actions that are attacks, which come first.
	attacks = Stick

	maxHP = 10_000
	// mostFrames bounds every rule that is a time.
	mostFrames = 240
)

var (
	hp         = game.NewCount("hp", "health at the start of a round", 100, 1, maxHP).Trying("1", "30", "100")
	speed      = game.NewSpeed("speed", "of walking forwards and of pushback; walking back is a quarter slower", 240*unit, unit, 10_000*unit).Trying("240", "600", "3000")
	hitStop    = game.NewTicks("hit_stop", "how long both freeze when an attack connects", 6, 0, mostFrames).Trying("0", "2f", "6f")
	roundPause = game.NewTicks("round_pause", "how long both freeze after a knockout", 60, 1, mostFrames).Trying("1f", "10f", "60f")

	moveRules = [attacks]moveSettings{
		Jab:   declareMove("jab", move{startup: 5, active: 2, recovery: 10, hitStun: 15, blockStun: 11, damage: 6, reach: 80 * unit, pushback: 30 * unit}),
		Heavy: declareMove("heavy", move{startup: 20, active: 3, recovery: 28, hitStun: 32, blockStun: 15, damage: 18, reach: 120 * unit, pushback: 40 * unit}),
		Throw: declareMove("throw", move{startup: 6, active: 2, recovery: 22, hitStun: 24, damage: 14, reach: 35 * unit, pushback: 90 * unit}),
	}
)

// move is the frame data of one attack.
type move struct {
	startup, active, recovery, hitStun, blockStun game.Tick
	damage                                        int
	// reach is the widest gap between the bodies that it crosses.
	reach, pushback game.Length
}

func (m *move) length() game.Tick { return m.startup + m.active + m.recovery }

func (m *move) activeIn(frame game.Tick) bool {
	return frame >= m.startup && frame < m.startup+m.active
}

type moveSettings struct {
	startup, active, recovery, hitStun, blockStun, damage, reach, pushback game.Setting
}

func declareMove(name string, m move) moveSettings {
	frames := func(key, help string, initial game.Tick) game.Setting {
		usual := fmt.Sprintf("%df", initial)
		return game.NewTicks(name+"."+key, help, initial, 1, mostFrames).Trying("1f", usual, usual)
	}
	return moveSettings{
		startup:   frames("startup", "frames before it can hit", m.startup),
		active:    frames("active", "frames in which it can hit", m.active),
		recovery:  frames("recovery", "frames after those, in which the attacker is open", m.recovery),
		hitStun:   frames("hit_stun", "frames for which a victim cannot act", m.hitStun),
		blockStun: frames("block_stun", "frames for which a blocker cannot act", m.blockStun),
		damage:    game.NewCount(name+".damage", "of a hit", m.damage, 0, maxHP),
		reach:     game.NewLength(name+".reach", "widest gap between the bodies that it crosses", m.reach, 0, stageWidth).Trying(fmt.Sprint(int64(m.reach/unit)), "800"),
		pushback:  game.NewLength(name+".pushback", "how far a hit parts them; a block halves it", m.pushback, 0, stageWidth).Trying("0", fmt.Sprint(int64(m.pushback/unit)), "400"),
	}
}

func ruleSettings() []game.Setting {
	all := []game.Setting{hp, speed, hitStop, roundPause}
	for action, m := range moveRules {
		if all = append(all, m.startup, m.active, m.recovery, m.hitStun); game.Action(action) != Throw {
			all = append(all, m.blockStun)
		}
		all = append(all, m.damage, m.reach, m.pushback)
	}
	return all
}

// rules are a setup in the game's own terms.
type rules struct {
	hp                          int
	hitStop, roundPause, linger game.Tick
	// stride is a tick's walk forwards.
	stride game.Length
	moves  [attacks]move
	// left is the seat on the left. Fighters never pass each other.
	left   game.Seat
	starts [2]game.Length
}

func readRules(setup *game.Setup) rules {
	v := setup.Rules
	ticks := func(s game.Setting) game.Tick { return min(max(v.Get(s).InTicks(setup.Rate), 0), mostFrames) }
	r := rules{
		hp: v.Get(hp).Count, hitStop: ticks(hitStop), roundPause: ticks(roundPause), linger: setup.Rate.Ticks(game.Linger),
		stride: game.Length(v.Get(speed).Speed) / game.Length(setup.Rate),
	}
	for action, m := range moveRules {
		r.moves[action] = move{
			ticks(m.startup), ticks(m.active), ticks(m.recovery), ticks(m.hitStun), ticks(m.blockStun),
			v.Get(m.damage).Count, v.Get(m.reach).Length, v.Get(m.pushback).Length,
		}
	}
	if setup.Players[1].Start.X < setup.Players[0].Start.X {
		r.left = 1
	}
	for seat := range game.Seat(2) {
		r.starts[seat] = max(r.mirror(seat, setup.Players[seat].Start.X), halfWidth)
	}
	overlap := max(-gapBetween(r.starts[0], r.starts[1]), 0)
	for seat, start := range r.starts {
		r.starts[seat] = min(max(start-(overlap+1)/2, halfWidth), stageWidth-3*halfWidth)
	}
	return r
}

// facing is 1 for the fighter who faces right, and -1 for the other.
func (r *rules) facing(seat game.Seat) game.Length {
	if seat == r.left {
		return 1
	}
	return -1
}

// mirror turns an X into a distance from the wall behind a fighter, and back.
func (r *rules) mirror(seat game.Seat, x game.Length) game.Length {
	if seat == r.left {
		return x
	}
	return stageWidth - x
}

// gapBetween returns the room between two bodies, each that far from its own wall.
func gapBetween(a, b game.Length) game.Length { return stageWidth - a - b - 2*halfWidth }

// length returns the frames that a pose lasts, or 0 if no time ends it.
func (r *rules) length(p pose) game.Tick {
	switch m := &r.moves[p.action()]; p.stance() {
	case attacking:
		return m.length()
	case reeling:
		return m.hitStun
	case blocking:
		return m.blockStun
	default:
		return 0
	}
}

// exposed returns how far in front of its body a fighter can be struck: a limb that
// has struck out stays half out. That is what lets a jab punish a heavy at any range.
func (r *rules) exposed(p pose, frame game.Tick) game.Length {
	if m := &r.moves[p.action()]; p.stance() == attacking && frame >= m.startup {
		return m.reach / 2
	}
	return 0
}

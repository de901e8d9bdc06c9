package fighter

import (
	"slices"

	"github.com/synclab-dev/synclab/game"
)

// The names of the events for an attack that a guard stopped, and one that was cut short.
const blocked, interrupted = "blocked", "interrupted"

// Step decides each stage for both fighters before it changes either, so the order of the seats counts for nothing.
func (g *simulation) Step(world game.State, step *game.Step) {
	s := world.(*state)
	frozen := s.HitStop > 0 || s.Pause > 1
	switch {
	case s.Pause == 1 || slices.ContainsFunc(step.Inputs, joinsOrLeaves):
		g.startRound(s, step)
		frozen = false
	case s.Pause > 0:
		s.Pause--
	case s.HitStop > 0:
		s.HitStop--
	default:
		for seat := range s.Fighters {
			g.age(&s.Fighters[seat], step.Tick)
		}
	}
	g.obey(s, step, frozen)
	if frozen {
		return
	}
	both := step.Players[0].Present && step.Players[1].Present
	if g.walk(s, both); both {
		g.connect(s, step)
	}
}

func joinsOrLeaves(in game.Input) bool { return in.Action == game.Join || in.Action == game.Leave }

func (g *simulation) startRound(s *state, step *game.Step) {
	for seat := range game.Seat(2) {
		f := &s.Fighters[seat]
		if interrupt(f, seat, step); f.HP == 0 && step.Players[seat].Present {
			step.Emit(game.Event{Kind: game.Respawned, Seat: seat, Other: game.Nobody})
		}
	}
	s.Round++
	g.place(s)
}

// age moves a fighter on by a frame.
func (g *simulation) age(f *fighter, now game.Tick) {
	for i, b := range f.Blows {
		if b.Landed != 0 && now-b.Landed > g.linger {
			f.Blows[i] = blow{}
		}
	}
	if f.Frame++; f.Frame >= g.length(f.Pose) {
		f.Pose, f.Frame = standing.pose(), 0
	}
	m := &g.moves[f.Pose.action()]
	if b := f.live(); b != nil && (f.Pose.stance() != attacking || f.Frame >= m.startup+m.active) {
		b.Landed = now
	}
}

// obey runs the commands. There is no input buffer: an attack begins in its own tick or is
// refused, so every attack that counts as thrown was, and its response time is the netcode's alone.
func (g *simulation) obey(s *state, step *game.Step, frozen bool) {
	for i, in := range step.Inputs {
		switch f := &s.Fighters[in.Seat]; {
		case joinsOrLeaves(in):
			f.Lean = upright
		case in.Action == Stick:
			f.Lean = g.leanOf(in.Seat, in.Choice)
		case !step.Players[in.Seat].Present:
			step.Refuse(i, game.Absent)
		case f.HP == 0:
			step.Refuse(i, game.Dead)
		case frozen || !f.Pose.free():
			step.Refuse(i, game.Busy)
		default:
			f.Pose, f.Frame, f.Latest = attacking.in(in.Action), 0, (f.Latest+1)%uint8(len(f.Blows))
			f.Blows[f.Latest] = blow{Seq: in.Seq, Action: in.Action}
		}
	}
}

func (r *rules) leanOf(seat game.Seat, choice int) lean {
	switch choice {
	case Left:
		return lean(-r.facing(seat))
	case Right:
		return lean(r.facing(seat))
	default:
		return upright
	}
}

func (g *simulation) walk(s *state, both bool) {
	var steps [2]game.Length
	for seat := range s.Fighters {
		f := &s.Fighters[seat]
		if f.Pose.free() {
			f.Pose = [...]stance{guarding, standing, advancing}[f.Lean-back].pose()
		}
		switch {
		case f.Slide > 0:
			steps[seat] = -min(f.Slide, g.stride)
			f.Slide += steps[seat]
		case f.Pose.stance() == advancing:
			steps[seat] = g.stride
		case f.Pose.stance() == guarding && !g.threatens(&s.Fighters[1-seat], s.gap()):
			steps[seat] = -g.stride * 3 / 4
		}
		steps[seat] = min(max(steps[seat], halfWidth-f.X), stageWidth-halfWidth-f.X)
	}
	room := max(s.gap()-min(steps[0], 0)-min(steps[1], 0), 0)
	if steps[0] > 0 && steps[1] > 0 {
		room /= 2
	}
	for seat, step := range steps {
		if both {
			step = min(step, room)
		}
		s.Fighters[seat].X += step
	}
}

// threatens is the proximity guard: a fighter who holds back from a strike that can
// reach it stands its ground, so an early block is not turned into a miss.
func (g *simulation) threatens(f *fighter, gap game.Length) bool {
	b := f.live()
	return b != nil && b.Action != Throw && gap <= g.moves[b.Action].reach
}

// connect judges both attacks. Two strikes trade, a strike beats a throw, and two throws break each other.
func (g *simulation) connect(s *state, step *game.Step) {
	was := s.Fighters
	touches := [2]bool{g.touches(&was[0], &was[1], s.gap()), g.touches(&was[1], &was[0], s.gap())}
	var struck [2]bool
	for seat := range game.Seat(2) {
		if touches[seat] && (was[seat].Pose.action() != Throw || !touches[1-seat]) {
			s.Fighters[seat].live().Landed, struck[seat] = step.Tick, true
		}
	}
	for seat := range game.Seat(2) {
		if struck[seat] {
			g.strike(s, seat, &was[seat], &was[1-seat], step)
		} else if touches[seat] {
			interrupt(&s.Fighters[seat], seat, step)
		}
	}
	for seat := range game.Seat(2) {
		if f, other := &s.Fighters[seat], &s.Fighters[1-seat]; f.HP == 0 {
			step.Kill(1-seat, seat)
			if f.Pose, f.Frame, s.HitStop, s.Pause = down.pose(), 0, 0, g.roundPause; other.HP > 0 {
				other.Wins++
			}
		}
	}
}

func (g *simulation) touches(attacker, target *fighter, gap game.Length) bool {
	m := &g.moves[attacker.Pose.action()]
	switch {
	case attacker.Pose.stance() != attacking || attacker.live() == nil || !m.activeIn(attacker.Frame):
		return false
	case attacker.Pose.action() == Throw:
		return gap <= m.reach && (target.Pose.free() || target.Pose.stance() == attacking)
	default:
		return gap <= m.reach+g.exposed(target.Pose, target.Frame)
	}
}

// strike deals a blow, given both fighters as they were before any of this tick's.
func (g *simulation) strike(s *state, seat game.Seat, attacker, target *fighter, step *game.Step) {
	action, id := attacker.Pose.action(), game.AttackID{Attacker: seat, Seq: attacker.live().Seq}
	m, mine, theirs := &g.moves[action], &s.Fighters[seat], &s.Fighters[1-seat]
	push := m.pushback
	if action != Throw && target.Lean == back && (target.Pose.free() || target.Pose.stance() == blocking) {
		theirs.Pose, push = blocking.in(action), push/2
		step.Emit(game.Event{Kind: game.Noted, Name: blocked, Seat: seat, Seq: id.Seq, Other: 1 - seat})
	} else {
		damage := min(m.damage, theirs.HP)
		theirs.Pose, theirs.HP, mine.Blows[mine.Latest].Hit = reeling.in(action), theirs.HP-damage, true
		step.Hit(id, 1-seat, damage)
		interrupt(theirs, 1-seat, step)
	}
	// What the wall takes of the pushback goes to the attacker.
	room := target.X - halfWidth
	theirs.Frame, theirs.Slide, mine.Slide, s.HitStop = 0, max(theirs.Slide, min(push, room)), max(mine.Slide, push-room), g.hitStop
}

func interrupt(f *fighter, seat game.Seat, step *game.Step) {
	if b := f.live(); b != nil {
		b.Landed = step.Tick
		step.Emit(game.Event{Kind: game.Noted, Name: interrupted, Seat: seat, Seq: b.Seq, Other: game.Nobody})
	}
}

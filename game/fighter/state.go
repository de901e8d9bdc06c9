package fighter

import "github.com/synclab-dev/synclab/game"

// stance is what a fighter is doing. It is free to act in the first three.
type stance int32

const (
	standing stance = iota
	advancing
	// guarding is holding back, and blocking is the stun of having blocked.
	guarding
	attacking
	reeling
	blocking
	down
)

// pose is a stance and the attack behind it, as [game.DrawnBody.Pose] has them.
type pose int32

func (s stance) in(attack game.Action) pose { return pose(s)*pose(attacks) + pose(attack) }

func (s stance) pose() pose { return s.in(0) }

func (p pose) stance() stance { return stance(p / pose(attacks)) }

func (p pose) action() game.Action { return game.Action(p % pose(attacks)) }

func (p pose) free() bool { return p.stance() <= guarding }

func (p pose) valid() bool { return p >= 0 && p.stance() <= down }

// poseOf reads a drawn body, which may come from a damaged recording.
func poseOf(body *game.DrawnBody) (p pose, frame game.Tick) {
	if p = pose(body.Pose); !p.valid() {
		return standing.pose(), 0
	}
	return p, game.Tick(max(body.Frame, 0))
}

// lean is the stick as its fighter feels it.
type lean int8

const (
	back lean = iota - 1
	upright
	forward
)

// state has each fighter in its own mirror, so that no rule can tell left from right.
type state struct {
	Fighters [2]fighter
	// Round counts the times that the fighters were put back.
	Round int32
	// HitStop and Pause are the ticks left of a freeze after contact, and after a knockout.
	HitStop, Pause game.Tick
}

type fighter struct {
	// X is the distance from the wall behind it, and Slide the pushback still to come.
	X, Slide game.Length
	HP       int
	Wins     int32
	Lean     lean
	Pose     pose
	Frame    game.Tick
	// Blows is a ring of its last attacks, which linger on screens. Latest indexes it.
	Blows  [4]blow
	Latest uint8
}

// blow is one attack, or with no Seq an empty place.
type blow struct {
	Seq    game.Seq
	Action game.Action
	// Landed is the tick from which it can hit no more, or 0.
	Landed game.Tick
	Hit    bool
}

func (s *state) CopyFrom(other game.State) { *s = *other.(*state) }

func (s *state) gap() game.Length { return gapBetween(s.Fighters[0].X, s.Fighters[1].X) }

// live returns the attack that may yet hit, or nil.
func (f *fighter) live() *blow {
	if b := &f.Blows[f.Latest]; b.Seq != 0 && b.Landed == 0 {
		return b
	}
	return nil
}

// The places in [game.View.Extra].
const (
	extraHitStop = iota
	extraPause
)

type simulation struct{ rules }

func (g *simulation) NewState() game.State {
	s := &state{}
	g.place(s)
	return s
}

// place puts the fighters at their starts. A stick stays as it is held.
func (g *simulation) place(s *state) {
	s.HitStop, s.Pause = 0, 0
	for seat := range s.Fighters {
		f := &s.Fighters[seat]
		f.X, f.Slide, f.HP, f.Pose, f.Frame = g.starts[seat], 0, g.hp, standing.pose(), 0
	}
}

func (g *simulation) Draw(world game.State, view *game.View) {
	s := world.(*state)
	view.Extra = append(view.Extra, int64(s.HitStop), int64(s.Pause))
	for seat := range game.Seat(2) {
		f, body := &s.Fighters[seat], &view.Bodies[seat]
		body.Pos = game.Point{X: g.mirror(seat, f.X), Y: floorY - height/2}
		body.HP, body.Life, body.Score, body.Pose, body.Frame = f.HP, int(s.Round), f.Wins, int32(f.Pose), int32(f.Frame)
		for age := range f.Blows {
			b := &f.Blows[(int(f.Latest)+1+age)%len(f.Blows)]
			if b.Seq == 0 {
				continue
			}
			tip := body.Pos.Add(game.Point{X: g.facing(seat) * (halfWidth + g.moves[b.Action].reach)})
			drawn := game.DrawnAttack{
				AttackID: game.AttackID{Attacker: seat, Seq: b.Seq}, From: body.Pos, Pos: tip, To: tip, Landed: b.Landed != 0, Victim: game.Nobody,
			}
			if b.Hit {
				drawn.Victim = 1 - seat
			}
			view.Attacks = append(view.Attacks, drawn)
		}
	}
}

// Valid implements game.Validator.
func (g *simulation) Valid(world game.State) bool {
	s := world.(*state)
	ok := s.Round >= 0 && within(s.HitStop, 0, g.hitStop) && within(s.Pause, 0, g.roundPause)
	for _, f := range s.Fighters {
		ok = ok && within(f.X, halfWidth, stageWidth-halfWidth) && within(f.Slide, 0, stageWidth) && within(f.HP, 0, maxHP) && f.Wins >= 0 &&
			within(f.Lean, back, forward) && f.Pose.valid() && within(f.Frame, 0, max(g.length(f.Pose)-1, 0)) && int(f.Latest) < len(f.Blows)
		for _, b := range f.Blows {
			ok = ok && b.Seq >= 0 && b.Action < attacks && within(b.Landed, 0, game.MaxTime)
		}
	}
	return ok
}

func within[N ~int | ~int8 | ~int64](n, least, most N) bool { return n >= least && n <= most }

// Corrupt implements game.Corrupter. The state stays valid.
func (g *simulation) Corrupt(world game.State, seat game.Seat, field string) {
	switch f := &world.(*state).Fighters[seat]; {
	case field == "hp" && f.HP > 1:
		f.HP--
	case field == "hp":
		f.HP++
	case f.X > halfWidth:
		f.X--
	default:
		f.X++
	}
}

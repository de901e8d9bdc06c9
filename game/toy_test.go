package game

// toy is a game with none of the optional interfaces. A runner goes 10 units a tick
// while it is told to, and a shot takes three ticks to hit the other.
type toy struct{}

const (
	run Action = iota
	shoot
	restart
)

type toyState struct {
	runners [2]runner
	shots   []shot
}

type runner struct {
	x          Length
	runs       bool
	hurt, life int
}

type shot struct {
	AttackID
	age int
}

func newToy() *Simulator {
	return NewSimulator(Setup{
		Game: &Game{Actions: []ActionSpec{run: {Choices: []string{"off", "on"}}, shoot: {Attack: true}, restart: {}}, New: func(*Setup) Simulation { return toy{} }},
		Rate: 10, Players: []Entrant{{Name: "P1"}, {Name: "P2"}},
	})
}

func (toy) NewState() State { return &toyState{} }

func (s *toyState) CopyFrom(other State) {
	s.runners, s.shots = other.(*toyState).runners, append(s.shots[:0], other.(*toyState).shots...)
}

func (toy) Step(state State, step *Step) {
	s := state.(*toyState)
	for _, in := range step.Inputs {
		switch r := &s.runners[in.Seat]; in.Action {
		case run:
			r.runs = in.Choice == 1
		case shoot:
			s.shots = append(s.shots, shot{AttackID: AttackID{in.Seat, in.Seq}})
		case restart:
			*r = runner{life: r.life + 1}
		default:
		}
	}
	for i := range s.runners {
		s.runners[i].x += 10 * Unit * Length(bit(s.runners[i].runs))
	}
	for i := range s.shots {
		if s.shots[i].age++; s.shots[i].age == 3 {
			s.runners[1-s.shots[i].Attacker].hurt++
			step.Hit(s.shots[i].AttackID, 1-s.shots[i].Attacker, 1)
		}
	}
}

func (toy) Draw(state State, view *View) {
	s := state.(*toyState)
	for seat, r := range s.runners {
		body := &view.Bodies[seat]
		body.Pos, body.HP, body.Life, body.Pose = Point{X: r.x}, 9-r.hurt, r.life, int32(bit(r.runs))
	}
	for _, shot := range s.shots {
		view.Attacks = append(view.Attacks, DrawnAttack{AttackID: shot.AttackID, Pos: At(0, 100*min(shot.age, 3)), Landed: shot.age >= 3})
	}
}

// after returns a copy of a world some ticks on, with the inputs in the first of them.
func (s *Simulator) after(w *World, ticks int, inputs ...Input) *World {
	later := new(World)
	later.CopyFrom(w)
	for range ticks {
		s.Step(later, inputs)
		inputs = nil
	}
	return later
}

func input(seat Seat, seq Seq, action Action) Input {
	return Input{Seat: seat, Command: Command{Seq: seq, Action: action, Choice: int(bit(action == run))}}
}

func atMS(milliseconds int64) Time { return Time(1000 * milliseconds) }

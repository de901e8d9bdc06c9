package game

import "fmt"

// Simulator is a game as a model runs it: a [Simulation], with stand-ins for the optional
// interfaces that it lacks. It has working memory, so each node needs its own.
type Simulator struct {
	Setup
	Physics Physics
	// Defers is what [Step.Defer] answers.
	Defers bool

	// Tracker and Replicator are nil unless the game's simulation is one.
	Tracker    Tracker
	Replicator Replicator

	simulation   Simulation
	interpolator Interpolator
	codec        Codec
	validator    Validator
	step         Step
	// standing is working memory for placing events.
	standing View
}

// NewSimulator returns a simulator for one node.
func NewSimulator(setup Setup) *Simulator {
	s := &Simulator{Setup: setup, Physics: setup.Physics()}
	s.simulation = setup.Game.New(&s.Setup)
	s.Tracker, _ = s.simulation.(Tracker)
	s.Replicator, _ = s.simulation.(Replicator)
	s.validator, _ = s.simulation.(Validator)
	var has bool
	if s.interpolator, has = s.simulation.(Interpolator); !has {
		s.interpolator = &linear{Simulator: s}
	}
	if s.codec, has = s.simulation.(Codec); !has {
		s.codec = &fieldCodec{Simulator: s}
	}
	return s
}

// NewWorld returns the world as it stands before anything has happened.
func (s *Simulator) NewWorld(tick Tick) *World {
	w := &World{Tick: tick, State: s.simulation.NewState()}
	for _, player := range s.Players {
		w.Players = append(w.Players, Presence{Present: !player.Late})
	}
	return w
}

// Step runs the next tick of w. Each player's inputs must be in the order pressed. The
// warm-up, through tick 0, changes nothing, so its length doesn't matter. The events are
// valid until the next call.
func (s *Simulator) Step(w *World, inputs []Input) []Event {
	step := &s.step
	step.Start, step.End = s.Rate.TimeOf(w.Tick), s.Rate.TimeOf(w.Tick+1)
	step.Tick, step.Players = w.Tick+1, w.Players
	step.Inputs, step.events, step.answers, step.hits = step.Inputs[:0], step.events[:0], step.answers[:0], step.hits[:0]
	step.Strikes, step.defers = step.Strikes[:0], s.Defers
	for i := range inputs {
		step.admit(&inputs[i], s.Game.Actions)
	}
	s.placeRefusals(w)
	if w.Tick++; w.Tick > 0 {
		defer s.locatePanic()
		s.simulation.Step(w.State, step)
		s.placeHits(w)
	}
	return step.events
}

func (s *Simulator) placeHits(w *World) {
	if len(s.step.hits) > 0 {
		s.DrawWorld(w, &s.standing)
	}
	for _, i := range s.step.hits {
		hit := &s.step.events[i]
		hit.Place = s.standing.Bodies[hit.Other].Pos
	}
}

// placeRefusals puts the refusals that the game never sees where their players stand.
func (s *Simulator) placeRefusals(w *World) {
	if len(s.step.Inputs) == len(s.step.events) {
		return
	}
	s.DrawWorld(w, &s.standing)
	for i := range s.step.events {
		if event := &s.step.events[i]; event.Kind == Refused {
			event.Place = s.standing.Bodies[event.Seat].Pos
		}
	}
}

// StepPanic is what a panic in a game's Step goes on as.
type StepPanic struct {
	Tick  Tick
	Cause string
}

func (p StepPanic) Error() string { return fmt.Sprintf("in tick %d: %s", p.Tick, p.Cause) }

func (s *Simulator) locatePanic() {
	if cause := recover(); cause != nil {
		panic(StepPanic{s.step.Tick, fmt.Sprint(cause)})
	}
}

// Draw fills a view with the game at time t, from the worlds on either side of it.
func (s *Simulator) Draw(older, newer *World, t Time, view *View) {
	view.Clear()
	view.Ready, view.Time = true, t
	s.interpolator.Interpolate(older, newer, t, view)
}

// DrawWorld fills a view with one world at its own time.
func (s *Simulator) DrawWorld(w *World, view *View) { s.Draw(w, w, s.Rate.TimeOf(w.Tick), view) }

// AppendDelta writes a world as its difference from a baseline, which is empty for the whole world.
func (s *Simulator) AppendDelta(packet []byte, baseline, world *World) []byte {
	return s.codec.AppendDelta(packet, baseline, world)
}

// ReadDelta reads the world of a tick. It reports whether the bytes made one that the game could have.
func (s *Simulator) ReadDelta(delta []byte, baseline *World, tick Tick, into *World) bool {
	if into.State == nil {
		into.CopyFrom(s.NewWorld(tick))
	}
	into.Tick = tick
	return s.codec.ReadDelta(delta, baseline, into) && (s.validator == nil || s.validator.Valid(into.State))
}

// Difference is the first field in which two worlds differ. The zero value is none.
type Difference struct {
	// Field is its path, such as "P2.hp". A and B are its two values.
	Field, A, B string
}

func (d Difference) String() string { return fmt.Sprintf("%s (%s against %s)", d.Field, d.A, d.B) }

// Difference compares two worlds.
func (s *Simulator) Difference(a, b *World) Difference {
	if a.Tick != b.Tick {
		return Difference{"tick", fmt.Sprint(a.Tick), fmt.Sprint(b.Tick)}
	}
	return s.codec.Difference(a, b)
}

// InLineOfFire reports whether a body is in sight from where an attack began: its centre for
// a projectile, and for any other attack either edge too.
func (s *Simulator) InLineOfFire(from, centre Point) bool {
	if s.Arena.InSight(from, centre) {
		return true
	}
	aside := centre.Sub(from).Across().Resize(s.Physics.Radius)
	return s.Physics.Reach == 0 && (s.Arena.InSight(from, centre.Add(aside)) || s.Arena.InSight(from, centre.Sub(aside)))
}

// Rewinds reports whether the game is a [Rewinder].
func (s *Simulator) Rewinds() bool {
	_, rewinds := s.simulation.(Rewinder)
	return rewinds
}

// UsePast hands the node's history to a game that is a [Rewinder].
func (s *Simulator) UsePast(past Past) {
	if rewinder, rewinds := s.simulation.(Rewinder); rewinds {
		rewinder.UsePast(past)
	}
}

// Corrupt spoils a field, if the game is a [Corrupter].
func (s *Simulator) Corrupt(w *World, seat Seat, field string) {
	if corrupter, corrupts := s.simulation.(Corrupter); corrupts {
		corrupter.Corrupt(w.State, seat, field)
	}
}

// AppendTimers adds a world's timers, if the game is [Timed].
func (s *Simulator) AppendTimers(timers []Timer, w *World) []Timer {
	if timed, lists := s.simulation.(Timed); lists {
		return timed.AppendTimers(timers, w.State)
	}
	return timers
}

// NewPredictor returns the game's own predictor for a player, or else one that runs the whole game ahead.
func (s *Simulator) NewPredictor(seat Seat) Predictor {
	if predictable, own := s.simulation.(Predictable); own {
		return predictable.NewPredictor(seat)
	}
	return &resimulator{Simulator: s, seat: seat}
}

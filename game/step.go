package game

// Step is one tick as a [Simulation] runs it. It is lent for the call.
type Step struct {
	// Tick runs from Start to End.
	Tick       Tick
	Start, End Time
	// Inputs are each player's commands in the order pressed, with any [Join] and [Leave].
	// Those that the model refused, and those of absent players, are not among them.
	Inputs []Input
	// Players is indexed by seat, and holds the inputs' effect already.
	Players []Presence
	// Strikes are hits that were decided outside the game, for it to give their Damage and deal.
	Strikes []Event

	defers bool
	events []Event
	// answers has the index in events for each input, and hits that for each call of Hit.
	answers, hits []int
}

// Answer returns the event that answers input i, for the game to add to. It holds until the next event.
func (s *Step) Answer(i int) *Event { return &s.events[s.answers[i]] }

// Refuse turns input i down.
func (s *Step) Refuse(i int, reason Reason) {
	answer := s.Answer(i)
	answer.Kind, answer.Reason = Refused, reason
}

// Hit records that an attack did damage. Its place is where the tick leaves the victim.
func (s *Step) Hit(attack AttackID, victim Seat, damage int) {
	s.hits = append(s.hits, len(s.events))
	s.Emit(Event{Kind: Hit, Seat: attack.Attacker, Seq: attack.Seq, Other: victim, Damage: damage})
}

// Defer is asked before a [Hit] is dealt. If it returns true, the hit does no damage and is not
// emitted, and may come back among the Strikes.
func (s *Step) Defer(hit Event) bool {
	if s.defers {
		hit.Kind, hit.Damage = Deferred, 0
		s.Emit(hit)
	}
	return s.defers
}

// Hurt records damage, or a point scored against a victim, with no press behind it.
func (s *Step) Hurt(by, victim Seat, damage int) {
	s.Emit(Event{Kind: Hurt, Seat: by, Other: victim, Damage: damage})
}

// Kill records a death. The killer may be [Nobody].
func (s *Step) Kill(killer, victim Seat) { s.Emit(Event{Kind: Died, Seat: victim, Other: killer}) }

// Emit records any event.
func (s *Step) Emit(event Event) {
	event.Tick = s.Tick
	s.events = append(s.events, event)
}

// admit keeps the roll of players, answers an input, and passes it on unless it is refused.
func (s *Step) admit(in *Input, actions []ActionSpec) {
	if in.Action == Strike {
		s.Strikes = append(s.Strikes, Event{Kind: Hit, Seat: in.Seat, Seq: in.Attack, Other: Seat(in.Choice), Place: in.Target, Rewind: in.Lag})
		return
	}
	player := &s.Players[in.Seat]
	player.Acted = max(player.Acted, in.Seq)
	answer := Event{Kind: Acted, Action: in.Action, Seat: in.Seat, Seq: in.Seq, Other: Nobody, Place: in.Target}
	if int(in.Action) < len(actions) && uint(in.Choice) < uint(len(actions[in.Action].Choices)) {
		answer.Choice = actions[in.Action].Choices[in.Choice]
	}
	switch {
	case in.Action == Join:
		answer.Kind, player.Present, player.changes = Joined, true, player.changes+1
	case in.Action == Leave:
		answer.Kind, player.Present, player.changes = Left, false, player.changes+1
	case in.Refusal != Accepted:
		answer.Kind, answer.Reason = Refused, in.Refusal
	case !player.Present:
		answer.Kind, answer.Reason = Refused, Absent
	}
	if answer.Kind != Refused {
		s.Inputs, s.answers = append(s.Inputs, *in), append(s.answers, len(s.events))
	}
	s.Emit(answer)
}

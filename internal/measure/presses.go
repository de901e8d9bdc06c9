package measure

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
)

// giveUp is how long after its verdict a press waits for a screen that has gone dark.
const giveUp = 30 * time.Second

// press follows any command as an Attack follows an attack.
type press struct {
	Attack
	isAttack bool
	// watching holds the screens that were on when it was pressed.
	watching game.SeatSet
	// drawn holds those that drew it as an attack, and did not just run its command.
	drawn game.SeatSet
	// covered is set if the victim's screen had a wall between it and the attacker.
	// announced is set if the attacker's screen showed it before it landed.
	covered, announced bool
	// capped is set if its rewind was cut short. struckLife is that of the body which the attacker's
	// screen showed it strike, and overtaken is set if that life was over when the attack was.
	// One that a client upheld can then fail only on a dead victim.
	capped, overtaken, upheld bool
	struckLife                int
	// deferredTick is when its hit was put to the victim, or 0.
	deferredTick game.Tick
	// endTick and endAt are when it was Finished.
	endTick game.Tick
	endAt   time.Duration
}

// pressLog holds one player's presses until every screen has had time to show them.
type pressLog struct {
	open []press
	// finished counts the oldest of those, up to the first that is not Finished.
	finished int
	spare    [][]Sighting
}

func (l *pressLog) find(seq game.Seq) *press {
	if len(l.open) == 0 || seq < l.open[0].Seq || seq > l.open[len(l.open)-1].Seq {
		return nil
	}
	return &l.open[seq-l.open[0].Seq]
}

func (o *observer) Pressed(pressed match.Press) {
	log := &o.seats[pressed.Seat].presses
	p := press{Attack: Attack{AttackID: game.AttackID{Attacker: pressed.Seat, Seq: pressed.Seq}, Action: pressed.Action, Pressed: pressed.At}, isAttack: o.setup.Game.IsAttack(pressed.Action)}
	if last := len(log.spare) - 1; last >= 0 {
		p.Screens, log.spare = log.spare[last][:0], log.spare[:last]
	}
	for i := range o.seats {
		p.Screens = append(p.Screens, Sighting{Struck: game.Nobody})
		if o.seats[i].view.Ready || !o.setup.Players[i].Late {
			p.watching = p.watching.With(game.Seat(i))
		}
	}
	log.open = append(log.open, p)
}

func (o *observer) noteGrants(inputs []game.Input) {
	for i := range inputs {
		switch in := &inputs[i]; {
		case in.Capped:
			if p := o.seats[in.Seat].presses.find(in.Seq); p != nil {
				p.capped = true
			}
		case in.Action == game.Strike:
			if p := o.seats[in.Seat].presses.find(in.Attack); p != nil {
				p.upheld = true
			}
		}
	}
}

func (o *observer) notePressEvent(event ConfirmedEvent) {
	if !o.isPlayer(event.Seat) {
		return
	}
	if o.log != nil && event.Kind == game.Hit {
		o.log.Hits = append(o.log.Hits, event)
	}
	switch p := o.seats[event.Seat].presses.find(event.Seq); {
	case p == nil:
	case event.Kind == game.Hit:
		p.Hit = event
	case event.Kind == game.Acted, event.Kind == game.Refused:
		p.Answer = event
	case event.Kind == game.Deferred:
		p.deferredTick, p.Disputant = event.Tick, event.Other
	case event.Kind == game.Noted:
		p.Note = event.Name
	}
}

func (o *observer) noteMoves(at time.Duration, me game.Seat, view *game.View) {
	before := o.seats[me].view.Bodies
	for i := range o.seats {
		for seq := before[i].Shown + 1; seq <= view.Bodies[i].Shown; seq++ {
			// A projectile shows when it is drawn.
			if p := o.seats[i].presses.find(seq); p != nil && (!p.isAttack || o.physics.Reach == 0) && !p.Screens[me].Seen {
				p.Screens[me].Seen, p.Screens[me].At = true, at
			}
		}
	}
}

// finishPresses marks those of a seat whose outcome is known.
func (o *observer) finishPresses(at time.Duration, seat int) {
	log := &o.seats[seat].presses
	answered := max(o.final.Players[seat].Acted, o.seats[seat].view.Lost)
	for i := log.finished; i < len(log.open) && log.open[i].Seq <= answered; i++ {
		p := &log.open[i]
		if !p.Finished && !o.underWay(p) {
			p.Finished, p.endTick, p.endAt = true, o.final.Tick, at
			p.overtaken = o.struckTheDead(p)
		}
		if p.Finished && i == log.finished {
			log.finished++
		}
	}
}

func (o *observer) retirePresses(at time.Duration) {
	slowest := o.setup.Rate.TimeOf(o.final.Tick)
	for i := range o.seats {
		if s := &o.seats[i]; s.view.Ready && at-s.movedAt < giveUp {
			slowest = min(slowest, s.view.Time)
		}
	}
	for i := range o.seats {
		o.finishPresses(at, i)
		log, done := &o.seats[i].presses, 0
		for ; done < log.finished; done++ {
			p := &log.open[done]
			if slowest.Sub(o.setup.Rate.TimeOf(p.endTick)) <= game.Linger && at-p.endAt <= giveUp {
				break
			}
			o.account(p)
			log.spare = append(log.spare, p.Screens)
		}
		if done > 0 {
			log.open, log.finished = slices.Delete(log.open, 0, done), log.finished-done
		}
	}
}

func (o *observer) underWay(p *press) bool {
	if !p.isAttack {
		return false
	}
	if tracker := o.simulator.Tracker; tracker != nil {
		return tracker.UnderWay(&o.final, p.AttackID)
	}
	attack := o.confirmedView().Attack(p.AttackID)
	return attack != nil && !attack.Landed
}

func (o *observer) struckTheDead(p *press) bool {
	struck := p.Screens[p.Attacker].Struck
	if struck == game.Nobody || p.Hit.Tick != 0 {
		return false
	}
	body := &o.confirmedView().Bodies[struck]
	return !body.Alive() || body.Life != p.struckLife
}

// closePresses accounts for the presses that are open when the match ends.
func (o *observer) closePresses(seat game.Seat) {
	s := &o.seats[seat]
	gone := !o.final.Players[seat].Present && s.hasLeft
	for i := range s.presses.open {
		p := &s.presses.open[i]
		p.Finished = p.Finished || p.Answer.Tick == 0 && (gone || p.Seq <= s.view.Lost)
		o.account(p)
	}
}

// account turns a press's story into metrics.
func (o *observer) account(p *press) {
	if o.log != nil {
		defer o.log.addPress(p)
	}
	if p.Answer.Tick != 0 && p.Answer.Kind != game.Refused {
		for i, sighting := range p.Screens {
			switch {
			case !sighting.Seen:
			case i == int(p.Attacker):
				o.seats[i].response.Add(sighting.At - p.Pressed)
			case p.watching.Has(game.Seat(i)):
				o.seats[i].notice.Add(sighting.At - p.Pressed)
			}
		}
	}
	if p.Answer.Tick == 0 && p.Finished {
		o.seats[p.Attacker].LostPresses++
	}
	if !p.isAttack {
		return
	}
	for i := range p.Screens {
		if p.Answer.Kind == game.Refused && !p.drawn.Has(game.Seat(i)) {
			p.Screens[i] = Sighting{Struck: game.Nobody}
		}
	}
	hit := p.Hit.Tick != 0
	// A veto is no event. It shows in a hit that is put to the victim and never follows.
	p.Vetoed = p.deferredTick != 0 && !hit && !p.upheld && o.setup.Rate.Span(o.final.Tick-p.deferredTick) >= game.Linger
	if p.Denied = p.Finished && !hit && p.Screens[p.Attacker].Struck != game.Nobody; p.Denied {
		o.seats[p.Attacker].deny(p)
	}
	if p.capped && p.Answer.Kind == game.Acted {
		o.seats[p.Attacker].capped++
	}
	if hit && o.isPlayer(p.Hit.Other) {
		o.timeHit(p)
	}
	if p.Surprise = hit && o.isPlayer(p.Hit.Other) && p.surprises(o.physics.Reach > 0); p.Surprise {
		o.seats[p.Hit.Other].SurpriseHits++
	}
	if p.Cover = p.Surprise && p.covered; p.Cover {
		o.seats[p.Hit.Other].CoverHits++
	}
	if o.detailed {
		attack := p.Attack
		attack.Screens = slices.Clone(p.Screens)
		if attack.Surprise {
			o.dateSurprise(&attack.Screens[p.Hit.Other], p.Hit.Other)
		}
		o.attacks = append(o.attacks, attack)
	}
}

// dateSurprise moves a strike that never touched its victim's screen to when that screen showed the damage.
func (o *observer) dateSurprise(seen *Sighting, victim game.Seat) {
	trail := &o.seats[victim].trail
	if frame, found := trail.felt(seen.StruckAt); found && seen.Struck == victim {
		seen.StruckAt = trail.frame(frame).at
	}
}

func (s *seat) deny(p *press) {
	s.DeniedHits++
	switch refused := p.Answer.Kind == game.Refused; {
	case p.overtaken || p.upheld || refused && p.Answer.Reason == game.Dead:
		s.DeniedByDeath++
	case p.capped && !refused:
		s.DeniedByCap++
	default:
		s.DeniedOther++
	}
}

func (o *observer) timeHit(p *press) {
	victim, seen := &o.seats[p.Hit.Other], p.Screens[p.Hit.Other]
	if seen.Struck != p.Hit.Other {
		return
	}
	if late, found := victim.trail.lateness(seen.StruckAt, p.Hit.Place, victim.tolerance, o.physics.Radius); found {
		victim.lateness.Add(late)
	}
	if o.physics.Reach > 0 {
		victim.dodgeTime.Add(seen.StruckAt - seen.At)
	}
}

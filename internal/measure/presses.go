package measure

import (
	"math"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
)

// giveUp is how long after its verdict a press waits for a screen that has gone dark.
const giveUp = 30 * time.Second

// press follows any command as an Attack follows an attack.
type press struct {
	isAttack bool
	// Only an attack has Screens. Any other press has shown, with the screens in shownOn.
	shownOn game.SeatSet
	shown   []showing
	// drawn holds the screens that drew it as an attack, and did not just run its command.
	drawn game.SeatSet
	Attack
	// watching holds the screens that were on when it was pressed, and unwatched those on which it acted out of view.
	watching, unwatched game.SeatSet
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
	// endTime and endAt are when it was Finished, in the game and in truth.
	endTime game.Time
	endAt   time.Duration
}

// showing is the first frame in which a screen had run a command.
type showing struct {
	screen game.Seat
	at     time.Duration
}

func (p *press) seenOn(screen game.Seat) bool {
	if len(p.Screens) > 0 {
		return p.Screens[screen].Seen
	}
	return p.shownOn.Has(screen)
}

func (p *press) see(screen game.Seat, at time.Duration) {
	if len(p.Screens) > 0 {
		p.Screens[screen].Seen, p.Screens[screen].At = true, at
	} else {
		p.shownOn, p.shown = p.shownOn.With(screen), append(p.shown, showing{screen, at})
	}
}

// giveScreens is for an attack, or a press that a game draws as one.
func (o *observer) giveScreens(p *press) {
	p.Screens = append(p.Screens, o.unseen...)
	for _, s := range p.shown {
		p.see(s.screen, s.at)
	}
	p.shown = p.shown[:0]
}

// pressLog holds one player's presses until every screen has had time to show them.
type pressLog struct {
	open []*press
	// first is the oldest one's number.
	first game.Seq
	// finished counts the oldest of those, up to the first that is not Finished.
	finished int
	spare    []*press
}

func (l *pressLog) find(seq game.Seq) *press {
	if i := uint64(seq - l.first); i < uint64(len(l.open)) {
		return l.open[i]
	}
	return nil
}

// add opens a blank press.
func (l *pressLog) add(seq game.Seq) *press {
	if len(l.open) == 0 {
		l.first = seq
	}
	if len(l.spare) == 0 {
		l.spare = append(l.spare, new(press))
	}
	p := l.spare[len(l.spare)-1]
	l.spare, l.open = l.spare[:len(l.spare)-1], append(l.open, p)
	screens, shown := p.Screens[:0], p.shown[:0]
	*p = press{}
	p.Screens, p.shown = screens, shown
	return p
}

func (o *observer) Pressed(pressed match.Press) {
	p := o.seats[pressed.Seat].presses.add(pressed.Seq)
	p.Attacker, p.Seq, p.Action, p.Pressed = pressed.Seat, pressed.Seq, pressed.Action, pressed.At
	p.isAttack, p.watching = o.setup.Game.IsAttack(pressed.Action), o.screensOn
	if p.isAttack {
		o.giveScreens(p)
	}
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

func (o *observer) notePressEvent(at time.Duration, event *game.Event) {
	if !o.isPlayer(event.Seat) {
		return
	}
	if o.log != nil && event.Kind == game.Hit {
		o.log.Hits = append(o.log.Hits, ConfirmedEvent{*event, at})
	}
	switch p := o.seats[event.Seat].presses.find(event.Seq); {
	case p == nil:
	case event.Kind == game.Hit:
		p.Hit = ConfirmedEvent{*event, at}
	case event.Kind == game.Acted, event.Kind == game.Refused:
		p.Answer = ConfirmedEvent{*event, at}
	case event.Kind == game.Deferred:
		p.deferredTick, p.Disputant = event.Tick, event.Other
	case event.Kind == game.Noted:
		p.Note = event.Name
	}
}

// noteMoves takes a player who has come into view, or more of whose presses are shown.
func (o *observer) noteMoves(at time.Duration, me, seat game.Seat, was, is *game.DrawnBody) {
	log := &o.seats[seat].presses
	if !was.Present && seat != me {
		log.passOver(me, is.Shown)
		return
	}
	for seq := max(was.Shown+1, log.first); seq <= is.Shown; seq++ {
		// A projectile shows when it is drawn.
		if p := log.find(seq); p != nil && (!p.isAttack || o.physics.Reach == 0) && !p.seenOn(me) {
			p.see(me, at)
		}
	}
}

// passOver is for a player who comes into view. What it did out of view was not noticed late, but never.
func (l *pressLog) passOver(screen game.Seat, shown game.Seq) {
	for _, p := range l.open {
		if p.Seq <= shown && !p.seenOn(screen) {
			p.unwatched = p.unwatched.With(screen)
		}
	}
}

// finishPresses marks those of a seat whose outcome is known.
func (o *observer) finishPresses(at time.Duration, s *seat, acted game.Seq) {
	log, answered := &s.presses, max(acted, s.view.Lost)
	for i := log.finished; i < len(log.open) && log.first+game.Seq(i) <= answered; i++ {
		p := log.open[i]
		if !p.Finished && !o.underWay(p) {
			p.Finished, p.endTime, p.endAt = true, o.setup.Rate.TimeOf(o.final.Tick), at
			p.overtaken = o.struckTheDead(p)
		}
		if p.Finished && i == log.finished {
			log.finished++
			o.awaitRetiring(p)
		}
	}
}

func (o *observer) awaitRetiring(p *press) {
	o.retireAfter, o.giveUpAt = min(o.retireAfter, p.endTime.Add(game.Linger)), min(o.giveUpAt, p.endAt+giveUp)
}

func (o *observer) retirePresses(at time.Duration, confirmed game.Time) {
	slowest := confirmed
	o.retireAfter, o.giveUpAt = math.MaxInt64, math.MaxInt64
	for i := range o.seats {
		if s := &o.seats[i]; s.view.Ready && at-s.movedAt < giveUp {
			slowest = min(slowest, s.view.Time)
		}
	}
	for i := range o.seats {
		log, done := &o.seats[i].presses, 0
		for ; done < log.finished; done++ {
			p := log.open[done]
			if slowest.Sub(p.endTime) <= game.Linger && at-p.endAt <= giveUp {
				o.awaitRetiring(p)
				break
			}
			o.account(p)
			log.spare = append(log.spare, p)
		}
		if done > 0 {
			log.open, log.first, log.finished = slices.Delete(log.open, 0, done), log.first+game.Seq(done), log.finished-done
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
	if len(p.Screens) == 0 || p.Screens[p.Attacker].Struck == game.Nobody || p.Hit.Tick != 0 {
		return false
	}
	body := &o.confirmedView().Bodies[p.Screens[p.Attacker].Struck]
	return !body.Alive() || body.Life != p.struckLife
}

// closePresses accounts for the presses that are open when the match ends.
func (o *observer) closePresses(seat game.Seat) {
	s := &o.seats[seat]
	gone := !o.final.Players[seat].Present && s.hasLeft
	for _, p := range s.presses.open {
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
		for i := range p.Screens {
			if sighting := &p.Screens[i]; sighting.Seen {
				o.timeShowing(p, game.Seat(i), sighting.At)
			}
		}
		for _, s := range p.shown {
			o.timeShowing(p, s.screen, s.at)
		}
	}
	if p.Answer.Tick == 0 && p.Finished {
		o.seats[p.Attacker].LostPresses++
	}
	if !p.isAttack {
		return
	}
	for i := 0; p.Answer.Kind == game.Refused && i < len(p.Screens); i++ {
		if !p.drawn.Has(game.Seat(i)) {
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

func (o *observer) timeShowing(p *press, screen game.Seat, at time.Duration) {
	switch {
	case screen == p.Attacker:
		o.seats[screen].response.Add(at - p.Pressed)
	case p.watching.Has(screen) && !p.unwatched.Has(screen):
		o.seats[screen].notice.Add(at - p.Pressed)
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

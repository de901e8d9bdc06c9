package game

import "testing"

func predicted(p Predictor, ms int64) DrawnBody {
	me := DrawnBody{Present: true, HP: 5}
	p.DrawBody(atMS(ms), &me)
	return me
}

func TestAPressIsPredictedInTheTickThatAServerGivesIt(t *testing.T) {
	s := newToy()
	p, start, command := s.NewPredictor(0), s.NewWorld(0), input(0, 1, run)
	p.Replay(start, nil, atMS(250))
	predicted(p, 250)
	p.Press(command.Command, Instant{Own: atMS(250)}) // Tick 3, which is drawn from 300 to 400 ms.
	if me := predicted(p, 300); me.Pos.X != 0 || me.Shown != 0 {
		t.Errorf("before its tick: %+v", me)
	}
	if me := predicted(p, 350); me.Pos != At(5, 0) || me.Shown != 1 || me.Pose != 1 || me.HP != 5 {
		t.Errorf("in its tick: %+v", me)
	}
	pending := []TimedCommand{{command.Command, atMS(250)}}
	for name, c := range map[string]struct {
		newest  *World
		pending []TimedCommand
		depth   Tick
		x       int
	}{
		"before it":      {s.after(start, 1), pending, 4, 35},
		"with it":        {s.after(s.after(start, 2), 2, command), nil, 0, 35},
		"that missed it": {s.after(start, 4), pending, 2, 15},
	} {
		if depth, me := p.Replay(c.newest, c.pending, atMS(650)), predicted(p, 650); depth != c.depth || me.Pos != At(c.x, 0) {
			t.Errorf("from a snapshot %s: depth %d, and %+v", name, depth, me)
		}
	}
}

func TestAPredictionStopsTwoSecondsPastItsSnapshot(t *testing.T) {
	s := newToy()
	p, newest := s.NewPredictor(0), s.after(s.NewWorld(0), 1, input(0, 1, run))
	before := newest.Hash()
	p.Replay(newest, nil, atMS(100))
	if me := predicted(p, 1e9); me.Pos != At(210, 0) || newest.Hash() != before {
		t.Errorf("%+v, and the snapshot is %+v", me, newest.State)
	}
}

func TestANewLifeIsNotPredicted(t *testing.T) {
	s := newToy()
	p := s.NewPredictor(0)
	p.Replay(s.after(s.NewWorld(0), 5, input(0, 1, run)), []TimedCommand{{input(0, 2, restart).Command, atMS(550)}}, atMS(800))
	me := DrawnBody{Pos: At(40, 0)}
	if p.DrawBody(atMS(800), &me); me != (DrawnBody{Pos: At(40, 0), Shown: 2}) {
		t.Errorf("%+v", me)
	}
}

func TestOnlyAPlayersOwnUnsettledAttacksArePredicted(t *testing.T) {
	s := newToy()
	newest := s.after(s.after(s.NewWorld(0), 3, input(0, 1, shoot)), 1, input(0, 2, shoot), input(1, 1, shoot))
	p := s.NewPredictor(0)
	p.Replay(newest, []TimedCommand{{input(0, 3, shoot).Command, atMS(550)}}, atMS(700))
	predicted(p, 700)
	var view View
	s.DrawWorld(newest, &view)
	view.Attacks[0].Victim = 1
	p.DrawAttacks(Instant{}, newest, 2, &view)
	if a := view.Attacks; len(a) != 4 || a[0].Victim != 1 || !a[1].Landed || a[2].Landed || a[3].Seq != 3 || a[3].Pos != At(0, 100) {
		t.Errorf("%+v", a)
	}
	s.DrawWorld(newest, &view)
	if p.DrawAttacks(Instant{}, newest, 2, &view); len(view.Attacks) != 3 {
		t.Errorf("with no prediction: %+v", view.Attacks)
	}
}

package game

import "testing"

func TestBodiesMoveEvenlyAndAllElseChangesAsATickStarts(t *testing.T) {
	s := newToy()
	older := s.after(s.NewWorld(0), 1, input(0, 1, run), input(1, 1, shoot))
	newer := s.after(s.after(older, 1), 1, input(0, 2, shoot)) // One snapshot in two, and the shot hits.
	for _, c := range []struct {
		ms                    int64
		x, speed, hp, attacks int
		shotY                 int
	}{{50, 10, 100, 9, 1, 100}, {100, 10, 100, 9, 1, 100}, {200, 20, 100, 9, 1, 200}, {250, 25, 100, 8, 2, 250}, {300, 30, 100, 8, 2, 300}, {900, 30, 0, 8, 2, 300}} {
		var view View
		s.Draw(older, newer, atMS(c.ms), &view)
		if b := view.Bodies[0]; b.Pos != At(c.x, 0) || b.Goal != b.Pos || b.Velocity != At(c.speed, 0) || b.HP != c.hp || int(b.Shown) != c.attacks ||
			len(view.Attacks) != c.attacks || view.Attacks[0].Pos != At(0, c.shotY) {
			t.Errorf("want %+v, got %+v", c, view)
		}
	}
}

func TestLivesAreNeverBlended(t *testing.T) {
	s := newToy()
	older := s.after(s.NewWorld(0), 5, input(0, 1, run))
	for action, want := range map[Action]Point{restart: At(0, 0), Leave: At(60, 0)} {
		var view View
		s.Draw(older, s.after(older, 1, input(0, 2, action)), atMS(550), &view)
		if b := view.Bodies[0]; b.Pos != want || b.Life != 1 || b.Velocity != (Point{}) || b.Present != (action != Leave) {
			t.Errorf("after action %d: %+v", action, b)
		}
	}
}

func TestTwoWorldsOfOneTickCanBeDrawn(t *testing.T) {
	s := newToy()
	w := s.after(s.NewWorld(0), 5, input(0, 1, run))
	var view View
	if s.Draw(w, s.after(w, 0), atMS(500), &view); view.Bodies[0].Pos != At(50, 0) {
		t.Errorf("%+v", view)
	}
}

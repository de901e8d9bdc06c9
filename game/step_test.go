package game

import "testing"

func TestEventsHaveTheirChoiceAndAHitItsPlace(t *testing.T) {
	s := newToy()
	w := s.NewWorld(0)
	if events := s.Step(w, []Input{input(0, 1, shoot), input(1, 1, run)}); events[0].Choice != "" || events[1].Choice != "on" {
		t.Errorf("the answers are %+v", events)
	}
	s.Step(w, nil)
	if events := s.Step(w, nil); len(events) != 1 || events[0].Place != At(30, 0) {
		t.Errorf("the hit is %+v", events)
	}
}

package game

import "testing"

func TestACopyOfAViewSharesNoMemory(t *testing.T) {
	view := &View{Ready: true, Time: Time(0).Add(100 * ms), Bodies: []DrawnBody{{HP: 1}}, Attacks: []DrawnAttack{{Pos: At(0, 30)}}, Extra: []int64{7}}
	var kept View
	kept.CopyFrom(view)
	view.Bodies[0].HP, view.Attacks[0].Pos, view.Extra[0] = 9, Point{}, 0
	if kept.Time != view.Time || kept.Bodies[0].HP != 1 || kept.Attacks[0].Pos != At(0, 30) || kept.Extra[0] != 7 {
		t.Errorf("the copy is %+v", kept)
	}
}

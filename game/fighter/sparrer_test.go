package fighter

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// spar seats a bot as P2, with no delay but the tick that its press waits for.
func (b *bout) spar(last game.Tick, traits game.Values, script ...press) *bout {
	sparrer := newSparrer(game.BotConfig{Setup: &b.Setup, Seat: 1, Traits: traits, FrameRate: b.Rate})
	for b.world.Tick < last {
		for _, command := range sparrer.Frame(b.Rate.Span(b.world.Tick), b.view(), nil) {
			script = append(script, press{b.world.Tick + 1, 1, command.Action, command.Choice})
		}
		b.until(b.world.Tick+1, script...)
	}
	return b
}

// reactor only reacts, and always takes that long.
func reactor(reaction time.Duration, punish bool) game.Values {
	return game.Values{
		"reaction": {Time: reaction}, "reaction_sd": {}, "reaction_offset_sd": {},
		"jab": {}, "heavy": {}, "throw": {}, "guard": {}, "walk": {}, "punish": {On: punish},
	}
}

func TestABotBlocksWhatItHasTimeToSee(t *testing.T) {
	// It sees the first frame after tick 1, and the stick must move by tick 21: 19 frames, or 316.7 ms.
	for reaction, want := range map[time.Duration]string{316 * time.Millisecond: "21 P1 blocked", 318 * time.Millisecond: "21 P1 hit"} {
		if got := apart(50).spar(100, reactor(reaction, false), press{1, 0, Heavy, 0}).story(); got != want {
			t.Errorf("in %v: got %q, want %q", reaction, got, want)
		}
	}
	if got := apart(50).spar(100, reactor(200*time.Millisecond, false), press{1, 0, Jab, 0}).story(); got != "6 P1 hit" {
		t.Errorf("a jab: %s", got)
	}
}

func TestABotPunishesABlockedHeavy(t *testing.T) {
	b := apart(50).spar(100, reactor(230*time.Millisecond, true), press{1, 0, Heavy, 0}, press{22, 0, Stick, Left})
	if bodies := b.view().Bodies; bodies[0].HP != 94 || bodies[1].HP != 100 {
		t.Error(b.story())
	}
}

func TestABotMixesItsAttacksByTheirWeights(t *testing.T) {
	var made [attacks + 1]int
	for _, event := range newBout(setupAt(180, 620, game.Values{"hp": {Count: maxHP}})).spar(20_000, game.Values{"patience": {}, "jab": {Count: 4}, "throw": {}}).events {
		if event.Kind == game.Acted {
			made[event.Action]++
		}
	}
	if all := made[Jab] + made[Heavy]; all < 400 || made[Jab] < all*60/100 || made[Jab] > all*73/100 || made[Throw] != 0 {
		t.Errorf("at 4:2:0 it made %v", made)
	}
}

func TestABotSaysAgainWhatItHoldsAfterALossOrADrop(t *testing.T) {
	b := apart(400)
	sparrer, view := newSparrer(game.BotConfig{Setup: &b.Setup, Traits: game.Values{"guard": {Count: 100}, "jab": {}, "heavy": {}, "throw": {}}}), b.view()
	for i, c := range []struct {
		change  func()
		presses int
	}{{func() {}, 1}, {func() {}, 0}, {func() { view.Lost++ }, 1}, {func() { view.Bodies[0].Life++ }, 1}, {func() {}, 0}} {
		c.change()
		if presses := sparrer.Frame(time.Duration(i), view, nil); len(presses) != c.presses || len(presses) > 0 && presses[0].Choice != Left {
			t.Errorf("frame %d: %+v", i, presses)
		}
	}
}

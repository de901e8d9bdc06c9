package fighter

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/game"
)

// bout steps a world by hand.
type bout struct {
	*game.Simulator
	world  *game.World
	seqs   [2]game.Seq
	events []game.Event
}

// press is a command in a tick.
type press struct {
	tick   game.Tick
	seat   game.Seat
	action game.Action
	choice int
}

func setupAt(left, right int, rules game.Values) game.Setup {
	g := Game()
	return game.Setup{
		Game: g, Rules: rules, Rate: 60, Arena: g.Field(), Seed: 1,
		Players: []game.Entrant{{Name: "P1", Start: game.At(left, 0)}, {Name: "P2", Start: game.At(right, 0)}},
	}
}

func newBout(setup game.Setup) *bout {
	s := game.NewSimulator(setup)
	return &bout{Simulator: s, world: s.NewWorld(0)}
}

// apart starts a bout in mid-stage with that gap between the bodies.
func apart(gap int) *bout { return newBout(setupAt(300, 360+gap, nil)) }

func (b *bout) until(last game.Tick, presses ...press) *bout {
	for b.world.Tick < last {
		var inputs []game.Input
		for _, p := range presses {
			if p.tick != b.world.Tick+1 {
				continue
			}
			in := game.Input{Seat: p.seat, Command: game.Command{Action: p.action, Choice: p.choice}}
			if p.action < game.Join {
				b.seqs[p.seat]++
				in.Seq = b.seqs[p.seat]
			}
			inputs = append(inputs, in)
		}
		slices.SortStableFunc(inputs, func(a, b game.Input) int { return int(a.Seat - b.Seat) })
		b.events = append(b.events, b.Step(b.world, inputs)...)
	}
	return b
}

func (b *bout) view() *game.View {
	view := new(game.View)
	b.DrawWorld(b.world, view)
	return view
}

// story lists what came of the presses.
func (b *bout) story() string {
	var told []string
	for _, e := range b.events {
		if e.Kind != game.Acted {
			told = append(told, strings.TrimSpace(fmt.Sprintf("%d %s %s %v", e.Tick, b.Name(e.Seat), b.Game.EventName(e), e.Reason)))
		}
	}
	return strings.Join(told, ", ")
}

func TestExchangesFollowTheFrameData(t *testing.T) {
	type presses = []press
	holdBack := press{1, 1, Stick, Right}
	// A heavy pressed in tick 1 connects in 21. After 6 of hit stop the blocker is free in 42, and the attacker in 58.
	blockedHeavy := presses{{1, 0, Heavy, 0}, holdBack, {22, 0, Stick, Left}}
	for name, c := range map[string]struct {
		gap     int
		presses presses
		want    string
	}{
		"a jab at its full reach":       {80, presses{{1, 0, Jab, 0}}, "6 P1 hit"},
		"a jab beyond it":               {81, presses{{1, 0, Jab, 0}}, ""},
		"a walk into the last active":   {88, presses{{1, 0, Jab, 0}, {6, 1, Stick, Left}}, "7 P1 hit"},
		"a walk into the recovery":      {88, presses{{1, 0, Jab, 0}, {7, 1, Stick, Left}}, ""},
		"a block on the last frame":     {50, presses{{1, 0, Heavy, 0}, {21, 1, Stick, Right}}, "21 P1 blocked"},
		"a block a frame late":          {50, presses{{1, 0, Heavy, 0}, {22, 1, Stick, Right}}, "21 P1 hit"},
		"a throw through a block":       {0, presses{{1, 0, Throw, 0}, holdBack}, "7 P1 hit"},
		"a trade":                       {50, presses{{1, 0, Heavy, 0}, {16, 1, Jab, 0}}, "21 P1 hit, 21 P2 hit"},
		"a jab into a startup":          {50, presses{{1, 0, Heavy, 0}, {15, 1, Jab, 0}}, "20 P2 hit, 20 P1 interrupted"},
		"a strike against a throw":      {10, presses{{1, 0, Throw, 0}, {2, 1, Jab, 0}}, "7 P1 interrupted, 7 P2 hit"},
		"two throws":                    {10, presses{{1, 0, Throw, 0}, {1, 1, Throw, 0}}, "7 P1 interrupted, 7 P2 interrupted"},
		"a press in the last recovery":  {200, presses{{1, 0, Jab, 0}, {17, 0, Jab, 0}, {18, 0, Jab, 0}}, "17 P1 refused busy"},
		"a punish too soon":             {120, append(presses{{41, 1, Jab, 0}}, blockedHeavy...), "21 P1 blocked, 41 P2 refused busy"},
		"the first punish at any range": {120, append(presses{{42, 1, Jab, 0}}, blockedHeavy...), "21 P1 blocked, 47 P2 hit"},
		"the last punish":               {0, append(presses{{52, 1, Jab, 0}}, blockedHeavy...), "21 P1 blocked, 57 P2 hit"},
		"a punish too late":             {0, append(presses{{53, 1, Jab, 0}}, blockedHeavy...), "21 P1 blocked, 58 P2 blocked"},
		"a blocked jab is safe":         {0, presses{{1, 0, Jab, 0}, holdBack, {7, 0, Stick, Left}, {23, 1, Jab, 0}}, "6 P1 blocked, 28 P2 blocked"},
		"a leave in a startup":          {50, presses{{1, 0, Heavy, 0}, {5, 1, game.Leave, 0}}, "5 P2 leave, 5 P1 interrupted"},
		"an attack on an empty seat":    {50, presses{{1, 1, game.Leave, 0}, {2, 0, Jab, 0}}, "1 P2 leave"},
	} {
		if got := apart(c.gap).until(100, c.presses...).story(); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAThrowCannotTakeAStunnedFighter(t *testing.T) {
	rules := game.Values{"jab.hit_stun": {Ticks: 60}, "jab.pushback": {}}
	if got := newBout(setupAt(300, 360, rules)).until(100, press{1, 0, Jab, 0}, press{30, 0, Throw, 0}).story(); got != "6 P1 hit" {
		t.Error(got)
	}
}

func TestWalksAndPushback(t *testing.T) {
	for name, c := range map[string]struct {
		b    *bout
		want [2]game.Length
	}{
		"half a second each way":  {apart(200).until(30, press{1, 0, Stick, Right}, press{1, 1, Stick, Right}), [2]game.Length{420, 650}},
		"meeting":                 {apart(30).until(30, press{1, 0, Stick, Right}, press{1, 1, Stick, Left}), [2]game.Length{315, 375}},
		"to the wall":             {apart(0).until(200, press{1, 0, Stick, Left}), [2]game.Length{30, 360}},
		"a hit":                   {apart(0).until(60, press{1, 0, Heavy, 0}), [2]game.Length{300, 400}},
		"a block":                 {apart(0).until(40, press{1, 0, Heavy, 0}, press{1, 1, Stick, Right}), [2]game.Length{300, 380}},
		"a hit near the wall":     {newBout(setupAt(700, 760, nil)).until(60, press{1, 0, Heavy, 0}), [2]game.Length{670, 770}},
		"starts on top of a wall": {newBout(setupAt(0, 0, nil)), [2]game.Length{30, 90}},
		"starts in one spot":      {newBout(setupAt(400, 400, nil)), [2]game.Length{370, 430}},
	} {
		bodies := c.b.view().Bodies
		if got := [2]game.Length{bodies[0].Pos.X, bodies[1].Pos.X}; got != [2]game.Length{c.want[0] * unit, c.want[1] * unit} {
			t.Errorf("%s: they stand at %v, want %v", name, got, c.want)
		}
	}
}

func TestAKnockoutEndsTheRound(t *testing.T) {
	rules := game.Values{"hp": {Count: 4}}
	b := newBout(setupAt(300, 400, rules)).until(65, press{1, 0, Jab, 0}, press{10, 1, Jab, 0}, press{20, 1, Stick, Left}, press{65, 0, Jab, 0})
	if v := b.view(); v.Bodies[1].Alive() || v.Bodies[0].Score != 1 || v.Bodies[1].Life != 0 || v.Attacks[0].Victim != 1 {
		t.Errorf("in the pause: %+v", v)
	}
	if body := b.until(66).view().Bodies[1]; body.HP != 4 || body.Life != 1 || body.Score != 0 || body.Pos.X != 396*unit {
		t.Errorf("after it, with the stick still held: %+v", body)
	}
	if got := b.story(); got != "6 P1 hit, 6 P2 death, 10 P2 refused dead, 65 P1 refused busy, 66 P2 respawn" || b.events[1].Damage != 4 {
		t.Errorf("%s, with %+v", got, b.events[1])
	}
	if attacks := b.until(70).view().Attacks; len(attacks) != 0 {
		t.Errorf("%+v lingers for over a second", attacks)
	}
	both := newBout(setupAt(300, 400, rules)).until(66, press{1, 0, Jab, 0}, press{1, 1, Jab, 0})
	if v := both.view(); v.Bodies[0].Score+v.Bodies[1].Score != 0 || strings.Count(both.story(), "respawn") != 2 {
		t.Errorf("a double knockout: %s, %+v", both.story(), v.Bodies)
	}
}

func randomRules(dice *rand.Rand) game.Values {
	rules := game.Values{"hp": {Count: 1 + dice.IntN(60)}, "speed": {Speed: game.Speed(unit) + game.Speed(dice.Int64N(2_000_000))}}
	for _, rule := range ruleSettings()[2:] {
		if dice.IntN(2) == 0 {
			rules[rule.Name] = game.Value{Ticks: 1 + game.Tick(dice.IntN(4)), Length: game.Length(dice.Int64N(400_000)), Count: dice.IntN(9)}
		}
	}
	return rules
}

func randomPresses(dice *rand.Rand, tick game.Tick) (presses []press) {
	for dice.IntN(3) == 0 {
		p := press{tick, game.Seat(dice.IntN(2)), min(game.Action(dice.IntN(5)), Stick), dice.IntN(3)}
		if dice.IntN(150) == 0 {
			p.action = []game.Action{game.Join, game.Join, game.Join, game.Leave}[dice.IntN(4)]
		}
		presses = append(presses, p)
	}
	return presses
}

func TestNeitherSeatNorSideIsFavoured(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(60) {
		dice := rand.New(rand.NewPCG(seed, 0))
		rules, left, right := randomRules(dice), dice.IntN(400), 400+dice.IntN(400)
		plain, swapped, mirrored := newBout(setupAt(left, right, rules)), newBout(setupAt(right, left, rules)), newBout(setupAt(800-left, 800-right, rules))
		for tick := game.Tick(1); tick < 1000; tick++ {
			presses, before := randomPresses(dice, tick), plain.view()
			inSwapped, inMirrored := slices.Clone(presses), slices.Clone(presses)
			for i, p := range presses {
				inSwapped[i].seat, inMirrored[i].choice = 1-p.seat, []int{Neutral, Right, Left}[p.choice]
			}
			s := plain.until(tick, presses...).world.State.(*state)
			back := *swapped.until(tick, inSwapped...).world.State.(*state)
			slices.Reverse(back.Fighters[:])
			if *s != back || *s != *mirrored.until(tick, inMirrored...).world.State.(*state) {
				t.Fatalf("seed %d, tick %d: %+v\nswapped %+v\nmirrored %+v", seed, tick, s, back, mirrored.world.State)
			}
			after := plain.view()
			if !(&simulation{readRules(&plain.Setup)}).Valid(s) || after.Bodies[0].Present && after.Bodies[1].Present && s.gap() < 0 {
				t.Fatalf("seed %d, tick %d: %+v cannot be", seed, tick, s)
			}
			for seat, was := range before.Bodies {
				if is := after.Bodies[seat]; is.Life == was.Life && is.Pos.Sub(was.Pos).Len() > plain.Physics.Speed.Over(plain.Rate.Span(1)+1000) {
					t.Fatalf("seed %d, tick %d: %v to %v is faster than Physics says", seed, tick, was.Pos, is.Pos)
				}
			}
		}
		for _, e := range plain.events {
			seen[plain.Game.EventName(e)] = true
		}
	}
	if len(seen) != 12 {
		t.Errorf("not all that can happen did: %v", seen)
	}
}

func TestAnyStateThatADamagedPacketMakesCanBePlayedOn(t *testing.T) {
	dice, b, accepted := rand.New(rand.NewPCG(1, 0)), apart(40), 0
	for tick := game.Tick(1); tick < 10_000; tick++ {
		packet := b.until(tick, randomPresses(dice, tick)...).AppendDelta(nil, &game.World{}, b.world)
		packet[dice.IntN(len(packet))] = byte(dice.Uint32() >> dice.IntN(32))
		damaged := bout{Simulator: b.Simulator, world: new(game.World)}
		if b.ReadDelta(packet, &game.World{}, tick, damaged.world) {
			accepted++
			paint(&b.Setup, damaged.until(tick+30, randomPresses(dice, tick+1)...).view(), new(game.Picture))
		}
	}
	if accepted < 500 || accepted > 9000 {
		t.Errorf("%d were taken", accepted)
	}
}

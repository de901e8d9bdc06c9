package bot

import (
	"math"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
)

const frame = 10 * ms

// screen shows living bodies at those places.
func screen(places ...sim.Point) *netcode.View {
	view := &netcode.View{Ready: true}
	for _, place := range places {
		view.Bodies = append(view.Bodies, netcode.DrawnBody{Present: true, HP: 1, Pos: place})
	}
	return view
}

type timedPress struct {
	at time.Duration
	sim.Command
}

// watch shows P1 a second of warm-up and then frames until end, and returns its presses of one kind.
func watch(p Player, end time.Duration, action sim.Action, draw func(now time.Duration) *netcode.View) (presses []timedPress) {
	for now := -time.Second; now < end; now += frame {
		for _, command := range p.Frame(now, draw(now), nil) {
			if command.Action == action {
				presses = append(presses, timedPress{now, command})
			}
		}
	}
	return presses
}

func still(view *netcode.View) func(time.Duration) *netcode.View {
	return func(time.Duration) *netcode.View { return view }
}

// exactBot reacts in 200 ms and never errs or hesitates.
func exactBot(t *testing.T, traits, rest string) Player {
	t.Helper()
	return New(parse(t, duelRules+"frame_rate: 100\nplayers: [{bot: {reaction: 200, reaction_sd: 0, reaction_offset_sd: 0, aim_error: 0, hesitation: 0, "+
		traits+"}}, {}, {}]\n"+rest), 0, 1)
}

var me, foe, farFoe = sim.At(200, 500), sim.At(760, 500), sim.At(1000, 0)

func TestAScriptAimsWhereItsScreenShowsTheTarget(t *testing.T) {
	s := parse(t, "players: [{script: [{at: 1s, throw: P2}, {at: 2s, move: [5, 6]}, {at: 3s, throw: P2}]}, {}]")
	p, view := New(s, 0, 1), screen(me, foe)
	for i, want := range []sim.Command{{Action: sim.Throw, Target: foe}, {Action: sim.Move, Target: sim.At(5, 6)}} {
		at, _ := p.Next()
		if got, ok := p.Press(view); !ok || got != want || at != time.Duration(i+1)*time.Second {
			t.Errorf("pressed %+v at %v, want %+v", got, at, want)
		}
	}
	view.Bodies[1].Present = false
	if got, ok := p.Press(view); ok {
		t.Errorf("pressed %+v at a player who has left", got)
	}
	for _, idle := range []Player{p, New(s, 1, 1)} {
		if _, more := idle.Next(); more || len(idle.Frame(0, view, nil)) > 0 {
			t.Error("a player with no script left went on pressing")
		}
	}
}

func TestABotRestsUnlessItIsInTheGame(t *testing.T) {
	dead, absent := screen(me, foe, farFoe), screen(me, foe, farFoe)
	dead.Bodies[0].HP, absent.Bodies[0].Present = 0, false
	for _, action := range []sim.Action{sim.Move, sim.Throw} {
		for _, view := range []*netcode.View{{}, dead, absent} {
			if presses := watch(exactBot(t, "", ""), time.Second, action, still(view)); presses != nil {
				t.Errorf("pressed %v on %+v", presses, view)
			}
		}
		if presses := watch(exactBot(t, "", ""), time.Second, action, still(screen(me, foe, farFoe))); len(presses) == 0 || presses[0].at < 0 {
			t.Errorf("a living bot pressed %v", presses)
		}
	}
}

func TestThrowsComeAReactionAfterSightAndThenACooldownApart(t *testing.T) {
	throw := sim.Command{Action: sim.Throw, Target: foe}
	want := []timedPress{{200 * ms, throw}, {1000 * ms, throw}, {1800 * ms, throw}}
	if got := watch(exactBot(t, "", ""), 2*time.Second, sim.Throw, still(screen(me, foe, farFoe))); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestABotLeadsByTheVelocityOfOneReactionAgo(t *testing.T) {
	// The bot throws at 1 s. A spear at 1400 meets a walker at 300, 560 away, 122.9 units on.
	for turns, want := range map[time.Duration]float64{750 * ms: 500 - 122.9, 850 * ms: 500 + 122.9} {
		throws := watch(exactBot(t, "", ""), 1100*ms, sim.Throw, func(now time.Duration) *netcode.View {
			view := screen(me, foe, farFoe)
			if view.Bodies[1].Velocity = sim.At(0, 300); now >= turns {
				view.Bodies[1].Velocity = sim.At(0, -300)
			}
			return view
		})
		if got := throws[1].Target.Y.Units(); math.Abs(got-want) > 0.5 {
			t.Errorf("with a turn at %v it aimed at y = %v, want %v", turns, got, want)
		}
	}
}

func TestOnlyLeadLatencyAimsAheadByTheDelayOnItsScreen(t *testing.T) {
	// With 100 ms more to walk, 560² + (30 + 300t)² = (1400t)² puts the meeting 154.5 units on.
	for traits, want := range map[string]float64{"": 622.9, "lead_latency: true": 654.5} {
		p, view := exactBot(t, traits, ""), screen(me, foe, farFoe)
		view.Bodies[1].Velocity = sim.At(0, 300)
		var pressed []time.Duration
		var aim sim.Point
		for now := time.Duration(0); now < 3*time.Second; now += frame {
			for shown := &view.Bodies[0].Shown; int(*shown) < len(pressed) && pressed[*shown]+100*ms <= now; {
				*shown++
			}
			for _, command := range p.Frame(now, view, nil) {
				if pressed = append(pressed, now); command.Action == sim.Throw {
					aim = command.Target
				}
			}
		}
		if math.Abs(aim.Y.Units()-want) > 0.5 {
			t.Errorf("{%s} aimed at y = %v, want %v", traits, aim.Y.Units(), want)
		}
	}
}

func TestAimErrorAndLegsHaveTheirStatedSpread(t *testing.T) {
	s, view := parse(t, duelRules+bots(2)), screen(me, foe)
	var angles, legs []float64
	for _, throw := range watch(New(s, 0, 1), time.Hour, sim.Throw, still(view)) {
		aim := throw.Target.Sub(me)
		angles = append(angles, math.Atan2(aim.Y.Units(), aim.X.Units())*180/math.Pi)
	}
	if mean, sd := stat.MeanStdDev(angles, nil); math.Abs(mean) > 0.2 || math.Abs(sd-3) > 0.15 {
		t.Errorf("aim is off by %.2f degrees with deviation %.2f", mean, sd)
	}
	var turn timedPress
	for _, move := range watch(New(s, 0, 1), time.Hour, sim.Move, still(view)) {
		if move.Target != sim.At(200, 100) && move.Target != sim.At(200, 900) {
			t.Fatalf("goal %v is not 400 to the side", move.Target)
		}
		if move.Target != turn.Target {
			legs, turn = append(legs, (move.at-turn.at).Seconds()), move
		}
	}
	if mean, sd := stat.MeanStdDev(legs[1:], nil); math.Abs(mean-1) > 0.05 || math.Abs(sd-0.8) > 0.08 || slices.Min(legs[1:]) < 0.2 {
		t.Errorf("legs last %.2f s with deviation %.2f, and at least %.2f", mean, sd, slices.Min(legs[1:]))
	}
}

func TestABotDodgesOneReactionAfterASpearAppears(t *testing.T) {
	// The spear is to pass 10 units below the bot, or 200.
	for offset, want := range map[int][]timedPress{10: {{300 * ms, sim.Command{Action: sim.Move, Target: sim.At(200, 100)}}}, 200: {}} {
		moves := watch(exactBot(t, "strafe_min: 10s", ""), 500*ms, sim.Move, func(now time.Duration) *netcode.View {
			view := screen(me, foe, farFoe)
			if from, to := sim.At(760, 500+offset), sim.At(0, 500+offset); now >= 100*ms {
				pos := from.Toward(to, sim.Speed(1400*sim.Unit).Over(now-100*ms))
				view.Spears = []netcode.DrawnSpear{{SpearID: sim.SpearID{Thrower: 1, Seq: 1}, From: from, Pos: pos, To: to}}
			}
			return view
		})
		if !slices.Equal(moves[1:], want) {
			t.Errorf("a spear %d aside: got %v, want %v", offset, moves[1:], want)
		}
	}
}

func TestABotThrowsOnlyAtTargetsInSight(t *testing.T) {
	const walled = `map: [".#.", "...", "...", "..."]`
	hidden, further := sim.At(200, 0), sim.At(0, 300)
	view := screen(sim.At(0, 0), hidden, further)
	if throws := watch(exactBot(t, "", walled), time.Second, sim.Throw, still(view)); len(throws) != 1 || throws[0].Target != further {
		t.Errorf("threw %v, want one at %v", throws, further)
	}
	view.Bodies[2].HP = 0
	if throws := watch(exactBot(t, "", walled), time.Second, sim.Throw, still(view)); throws != nil {
		t.Errorf("threw %v through a wall", throws)
	}
	if moves := watch(exactBot(t, "", walled), time.Second, sim.Move, still(view)); moves[0].Target != hidden {
		t.Errorf("walked to %v, not towards %v", moves[0].Target, hidden)
	}
}

package spear

import (
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/synclab-dev/synclab/game"
)

const frame = 10 * ms

// screen shows living bodies at those places.
func screen(places ...game.Point) *game.View {
	view := &game.View{Ready: true}
	for _, place := range places {
		view.Bodies = append(view.Bodies, game.DrawnBody{Present: true, HP: 1, Pos: place})
	}
	return view
}

type timedPress struct {
	at time.Duration
	game.Command
}

// watch shows P1 a second of warm-up and then frames until end, and returns its presses of one kind.
func watch(p game.Bot, end time.Duration, action game.Action, draw func(now time.Duration) *game.View) (presses []timedPress) {
	for now := -time.Second; now < end; now += frame {
		for _, command := range p.Frame(now, draw(now), nil) {
			if command.Action == action {
				presses = append(presses, timedPress{now, command})
			}
		}
	}
	return presses
}

func still(view *game.View) func(time.Duration) *game.View {
	return func(time.Duration) *game.View { return view }
}

// duellistIn returns P1's bot in a game of fast spears.
func duellistIn(arena *game.Arena, players int, frameRate game.Rate, traits game.Values) game.Bot {
	setup := field(make([]game.Point, players)...)
	r := &setup.Rules
	r.HP, r.Speed, r.Radius, r.Respawn, r.Cooldown = 3, game.Speed(300*game.Unit), 30*game.Unit, time.Second, 800*ms
	r.SpearSpeed, r.SpearRadius, r.SpearRange = game.Speed(1400*game.Unit), 10*game.Unit, 900*game.Unit
	setup.Arena = arena
	return Game().Bot("duellist").New(game.BotConfig{Setup: new(setup.build()), Traits: traits, FrameRate: frameRate})
}

// exactBot reacts in 200 ms and never errs or hesitates. Without a map it is on the open field.
func exactBot(t *testing.T, more game.Values, rows ...string) game.Bot {
	t.Helper()
	traits := game.Values{"reaction": {Time: 200 * ms}, "reaction_sd": {}, "reaction_offset_sd": {}, "aim_error": {}, "hesitation": {}}
	maps.Copy(traits, more)
	arena := game.OpenField()
	if rows != nil {
		arena = arenaOf(t, rows...)
	}
	return duellistIn(arena, 3, 100, traits)
}

var me, foe, farFoe = game.At(200, 500), game.At(760, 500), game.At(1000, 0)

func TestABotRestsUnlessItIsInTheGame(t *testing.T) {
	dead, absent := screen(me, foe, farFoe), screen(me, foe, farFoe)
	dead.Bodies[0].HP, absent.Bodies[0].Present = 0, false
	for _, action := range []game.Action{Move, Throw} {
		for _, view := range []*game.View{dead, absent} {
			if presses := watch(exactBot(t, nil), time.Second, action, still(view)); presses != nil {
				t.Errorf("pressed %v on %+v", presses, view)
			}
		}
		if presses := watch(exactBot(t, nil), time.Second, action, still(screen(me, foe, farFoe))); len(presses) == 0 || presses[0].at < 0 {
			t.Errorf("a living bot pressed %v", presses)
		}
	}
}

func TestThrowsComeAReactionAfterSightAndThenACooldownApart(t *testing.T) {
	throw := game.Command{Action: Throw, Target: foe}
	want := []timedPress{{200 * ms, throw}, {1000 * ms, throw}, {1800 * ms, throw}}
	if got := watch(exactBot(t, nil), 2*time.Second, Throw, still(screen(me, foe, farFoe))); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestABotLeadsByTheVelocityOfOneReactionAgo(t *testing.T) {
	// The bot throws at 1 s. A spear at 1400 meets a walker at 300, 560 away, 122.9 units on.
	for turns, want := range map[time.Duration]float64{750 * ms: 500 - 122.9, 850 * ms: 500 + 122.9} {
		throws := watch(exactBot(t, nil), 1100*ms, Throw, func(now time.Duration) *game.View {
			view := screen(me, foe, farFoe)
			if view.Bodies[1].Velocity = game.At(0, 300); now >= turns {
				view.Bodies[1].Velocity = game.At(0, -300)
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
	for want, traits := range map[float64]game.Values{622.9: nil, 654.5: {"lead_latency": {On: true}}} {
		p, view := exactBot(t, traits), screen(me, foe, farFoe)
		view.Bodies[1].Velocity = game.At(0, 300)
		var pressed []time.Duration
		var aim game.Point
		for now := time.Duration(0); now < 3*time.Second; now += frame {
			for shown := &view.Bodies[0].Shown; int(*shown) < len(pressed) && pressed[*shown]+100*ms <= now; {
				*shown++
			}
			for _, command := range p.Frame(now, view, nil) {
				if pressed = append(pressed, now); command.Action == Throw {
					aim = command.Target
				}
			}
		}
		if math.Abs(aim.Y.Units()-want) > 0.5 {
			t.Errorf("with %v it aimed at y = %v, want %v", traits, aim.Y.Units(), want)
		}
	}
}

func TestAimErrorAndLegsHaveTheirStatedSpread(t *testing.T) {
	view := screen(me, foe)
	var angles, legs []float64
	for _, throw := range watch(duellistIn(game.OpenField(), 2, 60, nil), time.Hour, Throw, still(view)) {
		aim := throw.Target.Sub(me)
		angles = append(angles, math.Atan2(aim.Y.Units(), aim.X.Units())*180/math.Pi)
	}
	if mean, sd := stat.MeanStdDev(angles, nil); math.Abs(mean) > 0.2 || math.Abs(sd-3) > 0.15 {
		t.Errorf("aim is off by %.2f degrees with deviation %.2f", mean, sd)
	}
	var turn timedPress
	for _, move := range watch(duellistIn(game.OpenField(), 2, 60, nil), time.Hour, Move, still(view)) {
		if move.Target != game.At(200, 100) && move.Target != game.At(200, 900) {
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
	for offset, want := range map[int][]timedPress{10: {{300 * ms, game.Command{Action: Move, Target: game.At(200, 100)}}}, 200: {}} {
		moves := watch(exactBot(t, game.Values{"strafe_min": {Time: 10 * time.Second}}), 500*ms, Move, func(now time.Duration) *game.View {
			view := screen(me, foe, farFoe)
			if from, to := game.At(760, 500+offset), game.At(0, 500+offset); now >= 100*ms {
				pos := from.Toward(to, game.Speed(1400*game.Unit).Over(now-100*ms))
				view.Attacks = []game.DrawnAttack{{AttackID: game.AttackID{Attacker: 1, Seq: 1}, From: from, Pos: pos, To: to}}
			}
			return view
		})
		if !slices.Equal(moves[1:], want) {
			t.Errorf("a spear %d aside: got %v, want %v", offset, moves[1:], want)
		}
	}
}

func TestABotThrowsOnlyAtTargetsInSight(t *testing.T) {
	walled := []string{".#.", "...", "...", "..."}
	hidden, further := game.At(200, 0), game.At(0, 300)
	view := screen(game.At(0, 0), hidden, further)
	if throws := watch(exactBot(t, nil, walled...), time.Second, Throw, still(view)); len(throws) != 1 || throws[0].Target != further {
		t.Errorf("threw %v, want one at %v", throws, further)
	}
	view.Bodies[2].HP = 0
	if throws := watch(exactBot(t, nil, walled...), time.Second, Throw, still(view)); throws != nil {
		t.Errorf("threw %v through a wall", throws)
	}
	if moves := watch(exactBot(t, nil, walled...), time.Second, Move, still(view)); moves[0].Target != hidden {
		t.Errorf("walked to %v, not towards %v", moves[0].Target, hidden)
	}
}

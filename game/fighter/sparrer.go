package fighter

import (
	"errors"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/bot"
)

const (
	// mashGap is the time between presses of a bot that wants the first frame it can get.
	mashGap = 100 * time.Millisecond
	// A spell of footwork lasts shortestSpell, and up to as much again twice over.
	shortestSpell = 150 * time.Millisecond
	// nearEnough is how far from its chosen distance a bot stands still.
	nearEnough = 15 * unit
	// unknown is the stick of a bot that must say again what it holds.
	unknown = -1
)

var (
	weights = [attacks]game.Setting{
		Jab:   game.NewCount("jab", "weight of jabs among its attacks", 3, 0, 1000),
		Heavy: game.NewCount("heavy", "weight of heavies", 2, 0, 1000),
		Throw: game.NewCount("throw", "weight of throws", 1, 0, 1000),
	}
	patience = game.NewTime("patience", "mean of the exponential wait between attacks", 600*time.Millisecond, 0, time.Minute)
	guard    = game.NewCount("guard", "percentage of its footwork spent holding back on a guess", 40, 0, 100)
	walks    = game.NewSwitch("walk", "false stands its ground, or follows a script", true)
	blocks   = game.NewSwitch("block", "holds back one reaction after it sees a strike begin", true)
	punishes = game.NewSwitch("punish", "jabs one reaction after it sees an attack blocked or miss", true)
)

func sparrerKind() game.BotKind {
	return game.BotKind{
		Name: "sparrer", Summary: "keeps its distance, mixes its attacks, and blocks and punishes what it sees",
		Traits: bot.ReactionTraits(weights[Jab], weights[Heavy], weights[Throw], patience, guard, walks, blocks, punishes),
		Check: func(traits game.Values, scripted bool) error {
			if scripted && traits.Get(walks).On {
				return errors.New("a player walks by a script or a bot, not both; remove one, or give the bot walk: false")
			}
			return nil
		},
		New: newSparrer,
	}
}

// sparrer knows the frame data and its own screen. It judges distances as they are
// drawn, but learns of the other's attacks a reaction late.
type sparrer struct {
	rules
	game.BotConfig
	dice      bot.Dice
	reactions bot.Reactions

	// watched is the other's last attack on the screen, and over is set once that has landed.
	watched game.Seq
	over    bool
	// cues are what it has seen and not yet reacted to, oldest first.
	cues []cue
	// It is alarmed from the start of a strike to its end, and takes the other to be open until openUntil.
	alarmed             bool
	openUntil, mashedAt time.Duration

	// It means to make the next attack from attackAt, if it has any.
	next     game.Action
	attackAt time.Duration
	// Until spellEnds it holds back on a guess, or else makes for a distance.
	spellEnds time.Duration
	guesses   bool
	distance  game.Length

	stick, life int
	lost        game.Seq
}

// cue is what a bot will believe once it has reacted.
type cue struct {
	due, openUntil time.Duration
	alarmed        bool
}

func newSparrer(config game.BotConfig) game.Bot {
	dice := bot.NewDice(config.Setup.Seed, config.Seat)
	b := &sparrer{rules: readRules(config.Setup), BotConfig: config, dice: dice, reactions: bot.NewReactions(config.Traits, dice)}
	b.plan(0)
	return b
}

func (b *sparrer) Frame(now time.Duration, view *game.View, presses []game.Command) []game.Command {
	me, other := &view.Bodies[b.Seat], &view.Bodies[1-b.Seat]
	if now < 0 {
		return presses
	}
	if me.Life != b.life || view.Lost != b.lost {
		// Being dropped lets go of the stick, and a lost command may have been its last move.
		b.stick, b.life, b.lost = unknown, me.Life, view.Lost
	}
	b.watch(now, view)
	for len(b.cues) > 0 && b.cues[0].due <= now {
		b.alarmed, b.openUntil = b.cues[0].alarmed, b.cues[0].openUntil
		b.cues = slices.Delete(b.cues, 0, 1)
	}
	want := upright
	if me.Alive() && other.Alive() {
		want, presses = b.fight(now, me, other, presses)
	}
	for stick := range Right + 1 {
		if b.leanOf(b.Seat, stick) == want && stick != b.stick {
			b.stick, presses = stick, append(presses, game.Command{Action: Stick, Choice: stick})
		}
	}
	return presses
}

// watch turns the start and the end of each of the other's attacks into cues.
func (b *sparrer) watch(now time.Duration, view *game.View) {
	p, frame := poseOf(&view.Bodies[1-b.Seat])
	seq, over, missed := b.watched, true, false
	if attack := latestAttack(view, 1-b.Seat); attack != nil {
		seq, over, missed = attack.Seq, attack.Landed, attack.Landed && attack.Victim == game.Nobody
	}
	if seq == b.watched && over == b.over {
		return
	}
	b.watched, b.over = seq, over
	seen := cue{due: now + b.reactions.Next(), alarmed: !over && p.action() != Throw && b.Traits.Get(blocks).On}
	if missed && p.stance() == attacking && b.Traits.Get(punishes).On {
		seen.openUntil = now + b.Setup.Rate.Span(game.Tick(view.Extra[extraHitStop])+b.length(p)-frame-b.moves[Jab].startup)
	}
	b.cues = append(b.cues, seen)
}

func (b *sparrer) fight(now time.Duration, me, other *game.DrawnBody, presses []game.Command) (lean, []game.Command) {
	mine, _ := poseOf(me)
	gap := (other.Pos.X-me.Pos.X)*b.facing(b.Seat) - 2*halfWidth
	switch eager := b.next < attacks && now >= b.attackAt; {
	case b.alarmed:
		return back, presses
	case now < b.openUntil && mine.stance() != attacking:
		if gap > b.moves[Jab].reach+b.exposed(poseOf(other)) && mine.free() {
			return b.step(forward), presses
		}
		if now >= b.mashedAt+mashGap {
			b.mashedAt, presses = now, append(presses, game.Command{Action: Jab})
		}
		return upright, presses
	case eager && gap > b.moves[b.next].reach:
		return b.step(forward), presses
	case eager && mine.free():
		presses = append(presses, game.Command{Action: b.next})
		b.plan(now + b.Setup.Rate.Span(b.moves[b.next].length()))
		return upright, presses
	default:
		return b.footwork(now, gap), presses
	}
}

// plan draws the next attack, and how long after a time to make it.
func (b *sparrer) plan(after time.Duration) {
	total := 0
	for _, weight := range weights {
		total += b.Traits.Get(weight).Count
	}
	lot := b.dice.IntN(max(total, 1))
	for b.next = 0; b.next < attacks; b.next++ {
		if lot -= b.Traits.Get(weights[b.next]).Count; lot < 0 {
			break
		}
	}
	b.attackAt = after + b.dice.Exponential(b.Traits.Get(patience).Time)
}

// footwork hovers about the edge of the longest strike's reach.
func (b *sparrer) footwork(now time.Duration, gap game.Length) lean {
	if now >= b.spellEnds {
		reach := max(b.moves[Jab].reach, b.moves[Heavy].reach)
		b.spellEnds, b.guesses = now+shortestSpell+b.dice.UpTo(2*shortestSpell), b.dice.IntN(100) < b.Traits.Get(guard).Count
		b.distance = reach/2 + game.Length(b.dice.Int64N(int64(reach)+1))
	}
	switch {
	case b.guesses:
		return back
	case gap > b.distance+nearEnough:
		return b.step(forward)
	case gap < b.distance-nearEnough:
		return b.step(back)
	default:
		return upright
	}
}

// step is a way that it would like to walk, if it walks at all.
func (b *sparrer) step(way lean) lean {
	if b.Traits.Get(walks).On {
		return way
	}
	return upright
}

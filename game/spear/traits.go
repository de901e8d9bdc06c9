package spear

import (
	"errors"
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/game/bot"

	"github.com/synclab-dev/synclab/game"
)

const furthest = 20_000 * unit

var (
	aimError = game.Setting{
		Name: "aim_error", Help: "deviation of a throw's direction", Kind: game.AngleSetting,
		Default: game.Value{Angle: 3 * game.Degree}, Max: game.Value{Angle: 45 * game.Degree},
	}
	nearest     = game.NewLength("near", "least distance that it keeps from its target", 400*unit, 0, furthest)
	farthest    = game.NewLength("far", "greatest distance that it keeps", 700*unit, unit, furthest)
	strafeMin   = game.NewTime("strafe_min", "least length of a strafe", 200*ms, 0, time.Minute)
	strafeMean  = game.NewTime("strafe_mean", "mean of the exponential that is added to it", 800*ms, 0, time.Minute)
	stride      = game.NewLength("stride", "how far ahead it clicks", 400*unit, unit, furthest)
	hesitation  = game.NewTime("hesitation", "longest wait after a cooldown", 200*ms, 0, time.Minute)
	strafes     = game.NewSwitch("strafe", "false stands its ground, or follows a script", true)
	dodges      = game.NewSwitch("dodge", "steps aside from spears", true)
	takesCover  = game.NewSwitch("cover", "hides after each throw", true)
	leadLatency = game.NewSwitch("lead_latency", "also leads the target by the delay between its press and its screen", false)
)

// traits are the duellist's settings.
type traits struct {
	AimError                          game.Angle
	Near, Far, Stride                 game.Length
	StrafeMin, StrafeMean, Hesitation time.Duration
	Strafe, Dodge, Cover, LeadLatency bool
}

func readTraits(v game.Values) traits {
	return traits{
		AimError: v.Get(aimError).Angle, Near: v.Get(nearest).Length, Far: v.Get(farthest).Length, Stride: v.Get(stride).Length,
		StrafeMin: v.Get(strafeMin).Time, StrafeMean: v.Get(strafeMean).Time, Hesitation: v.Get(hesitation).Time,
		Strafe: v.Get(strafes).On, Dodge: v.Get(dodges).On, Cover: v.Get(takesCover).On, LeadLatency: v.Get(leadLatency).On,
	}
}

func duellistKind() game.BotKind {
	return game.BotKind{
		Name: "duellist", Summary: "strafes round the nearest opponent, throws at it and dodges",
		Traits: bot.ReactionTraits(aimError, nearest, farthest, strafeMin, strafeMean, stride, hesitation, strafes, dodges, takesCover, leadLatency),
		Check:  checkTraits, New: newDuellist,
	}
}

func checkTraits(values game.Values, scripted bool) error {
	switch t := readTraits(values); {
	case t.Near > t.Far:
		return fmt.Errorf("near (%g) is beyond far (%g); lower near or raise far", t.Near.Units(), t.Far.Units())
	case t.Strafe && scripted:
		return errors.New("a player walks by a script or a bot, not both; remove one, or give the bot strafe: false")
	}
	return nil
}

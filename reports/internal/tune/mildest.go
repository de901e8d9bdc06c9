package tune

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// timeStep is how finely a time is brought back towards the scenario's own.
const timeStep = 50 * time.Millisecond

// simplifier looks for the mildest candidate that cannot be told from the best, because
// the best of many owes some of its settings to luck.
type simplifier struct {
	*search
	best   *candidate
	barred []*candidate
}

// mildest makes as few changes as it can, and then each as small as it can.
func (e simplifier) mildest(ctx context.Context) (*candidate, error) {
	pick, rivals := e.best, slices.DeleteFunc(slices.Clone(e.tried), e.isOut)
	slices.SortStableFunc(rivals, func(a, b *candidate) int { return cmp.Or(a.changes()-b.changes(), e.compare(a, b)) })
	for _, rival := range slices.CompactFunc(rivals, func(a, b *candidate) bool { return a.changes() == b.changes() }) {
		if rival.changes() >= e.best.changes() {
			break
		}
		if asGood, err := e.isAsGood(ctx, rival); err != nil {
			return nil, err
		} else if asGood {
			pick = rival
			break
		}
	}
	for k := range pick.parameters {
		var err error
		if pick, err = e.reduced(ctx, pick, k); err != nil {
			return nil, err
		}
	}
	return pick, nil
}

// reduced tries the scenario's own value of a parameter, and then bisects the milder ones.
func (e simplifier) reduced(ctx context.Context, pick *candidate, k int) (*candidate, error) {
	left := pick.parameters[k].milderThan(pick.choice[k])
	for at := 0; len(left) > 0; at = len(left) / 2 {
		tried, err := e.try(ctx, []*candidate{pick.with(k, left[at])})
		if err != nil {
			return nil, err
		}
		if asGood, err := e.isAsGood(ctx, tried[0]); err != nil {
			return nil, err
		} else if asGood {
			pick, left = tried[0], left[:at]
		} else {
			left = left[at+1:]
		}
	}
	return pick, nil
}

func (e simplifier) isOut(c *candidate) bool {
	return !e.fits(c) || slices.Contains(e.barred, c) || e.isClearlyWorse(c, e.best, e.searchRisk())
}

// isAsGood settles on seeds of its own what the search's leave open. The best was not
// chosen on those, and the mildest is asked first, so it needs no allowance for the others.
func (e simplifier) isAsGood(ctx context.Context, c *candidate) (bool, error) {
	if e.isOut(c) {
		return false, nil
	}
	for _, side := range []*candidate{e.best, c} {
		if side.tieBreak == nil {
			side.tieBreak = side.unplayed()
			if err := e.play(ctx, []*candidate{side.tieBreak}, e.freshSeed(maxConfirmations), confirmationFactor*e.Matches); err != nil {
				return false, err
			}
		}
	}
	return e.fits(c.tieBreak) && (e.best.tieBreak.failure != "" || !e.isClearlyWorse(c.tieBreak, e.best.tieBreak, stats.Usual)), nil
}

// milderThan returns the indexes of the values that are nearer to the scenario's own,
// nearest first. Numbers are nearer to auto the earlier the model lists them. For a time that is
// not in ticks, it adds the multiples of timeStep on the way to the parameter's values.
func (k *parameter) milderThan(chosen int) (milder []int) {
	own, far := k.values[0].Value, k.values[chosen].Value
	switch {
	case chosen == 0:
		return nil
	case k.Kind == game.TimeSetting && !own.Auto && !far.Auto:
		return k.timesBetween(own.Time, far.Time)
	case !own.Auto:
		return []int{0}
	}
	for i := range chosen {
		milder = append(milder, i)
	}
	return milder
}

func (k *parameter) timesBetween(own, far time.Duration) (indexes []int) {
	for t := min(own, far).Truncate(timeStep) + timeStep; t < max(own, far) && k.rate == 0; t += timeStep {
		setting := k.Setting
		setting.Default = game.Value{Time: t}
		if !slices.ContainsFunc(k.values, func(v parameterValue) bool { return v.Value == setting.Default }) {
			text, _ := scenario.DescribeSetting(setting)
			k.values = append(k.values, parameterValue{text, setting.Default})
		}
	}
	for i, v := range k.values {
		if !v.Auto && v.Time != far && min(own, far) <= v.Time && v.Time <= max(own, far) {
			indexes = append(indexes, i)
		}
	}
	slices.SortFunc(indexes, func(a, b int) int { return cmp.Compare((k.values[a].Time - own).Abs(), (k.values[b].Time - own).Abs()) })
	return indexes
}

package tune

import (
	"slices"

	"github.com/synclab-dev/synclab/reports/internal/format"
)

// neighbours lists the tried candidates that differ from c in parameter k at most, best first.
func (t *tuning) neighbours(c *candidate, k int) (all []*candidate) {
	for _, other := range t.tried {
		if other.model == c.model && slices.Equal(other.choice, c.with(k, other.choice[k]).choice) {
			all = append(all, other)
		}
	}
	slices.SortStableFunc(all, t.compare)
	return all
}

// settingsThatMatter shows each setting of which another value is clearly worse than that of the search's best.
func (t *tuning) settingsThatMatter() string {
	var rows [][]string
	for k, p := range t.best.parameters {
		values := t.neighbours(t.best, k)
		if !slices.ContainsFunc(values, func(c *candidate) bool { return c.failure == "" && t.isClearlyWorse(c, t.best, t.searchRisk()) }) {
			continue
		}
		for _, c := range values {
			rows = append(rows, []string{p.Name + ": " + c.parameters[k].values[c.choice[k]].text, t.limitStatus(c), format.WithInterval(t.estimate(c, 0))})
		}
	}
	if len(rows) == 0 {
		return ""
	}
	return "\n" + format.Table(2, []string{"one change from the best", "limits", t.goals[0].name}, rows)
}

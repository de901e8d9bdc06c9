package tune

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// writeYAML says all but the pick in comments, so that the whole output can be pasted.
func (t *tuning) writeYAML(w io.Writer) error {
	var out strings.Builder
	for line := range strings.Lines(t.explanation()) {
		out.WriteString(strings.TrimRight("# "+line, " \n") + "\n")
	}
	if t.confirmed {
		fmt.Fprintf(&out, "models: [%s]\n", t.pick.model.Name)
		for k, i := range t.pick.choice {
			if k == 0 {
				out.WriteString("netcode:\n")
			}
			fmt.Fprintf(&out, "  %s: %s\n", t.pick.parameters[k].Name, t.pick.parameters[k].values[i].text)
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (t *tuning) explanation() string {
	story := format.Paragraph("", fmt.Sprintf("%s: %s. Tried %s, with %d matches each. A figure is the worst of the players' means, with its 95%% interval; rates run from 0 to 1.",
		t.Scenario.Name, t.task(), format.Count(len(t.tried), "candidate", "candidates"), t.Matches))
	story += "\n" + t.bestOfEachModel() + t.settingsThatMatter() + "\n" + t.ties()
	for _, c := range t.rejected {
		story += format.Paragraph("", fmt.Sprintf("Passed over: %s, which broke a limit on fresh seeds.", c))
	}
	switch {
	case t.confirmed:
		story += format.Paragraph("", fmt.Sprintf("The pick is %s. It broke no limit on fresh seeds.", t.pick))
		if t.best != t.pick {
			story += format.Paragraph("", fmt.Sprintf("The search's best, %s, changes more and was not clearly better in %d further matches.", t.best, confirmationFactor*t.Matches))
		}
	case t.fresh != nil:
		story += format.Paragraph("", fmt.Sprintf("Nothing meets the limits: %s did in the search, but not on fresh seeds.", t.pick))
	default:
		story += format.Paragraph("", fmt.Sprintf("Nothing meets the limits. The closest is %s.", t.pick))
	}
	story += "\n" + t.pickTable()
	if doubts := t.inDoubt(cmp.Or(t.fresh, t.pick)); len(doubts) > 0 {
		story += "\n" + format.Paragraph("", fmt.Sprintf("The limit lies within the interval for %s. More --matches may settle it.", format.List(doubts)))
	}
	return story + "\nPlayed with these settings; others may give another pick:\n" + format.Bullets(t.playedWith()) + "\n"
}

// playedWith adds the pick's settings that no search changes.
func (t *tuning) playedWith() []string {
	lines := describe.PlayedWith(t.Scenario)
	if len(t.Scenario.Paths) > 0 && len(t.Models) > 1 {
		lines = append(lines, sweep.PathsCaveat)
	}
	fixed := slices.DeleteFunc(describe.SettingsOf(t.pick.model, t.Scenario), func(s game.Setting) bool { return len(s.Search) > 0 })
	if len(fixed) > 0 {
		lines = append(lines, t.pick.model.Name+": "+describe.SettingsInALine(t.Scenario.Netcode, fixed, nil))
	}
	return lines
}

// ties names the models whose place behind the first may be luck.
func (t *tuning) ties() string {
	if fewest := t.searchRisk().Fewest(); t.Matches < fewest {
		return format.Paragraph("", fmt.Sprintf("The sample is too small to rank so many candidates: that takes --matches %d or more.", fewest))
	}
	var tied []string
	ranked := t.bestByModel()
	for _, c := range ranked[1:] {
		if t.fits(c) && !t.isClearlyWorse(c, ranked[0], t.searchRisk()) {
			tied = append(tied, c.model.Name)
		}
	}
	if len(tied) == 0 {
		return ""
	}
	return format.Paragraph("", fmt.Sprintf("In %s, %s is not clearly better than %s.", t.goals[0].name, ranked[0].model.Name, format.List(tied)))
}

func (t *tuning) task() string {
	task := "minimize " + t.goals[0].name
	if t.goals[0].sign < 0 {
		task = "maximize " + t.goals[0].name
	}
	var limits []string
	for _, g := range t.goals {
		if g.limit != "" {
			limits = append(limits, g.name+g.limit)
		}
	}
	if len(limits) > 0 {
		task += " with " + format.List(limits)
	}
	return task
}

// asked is how many goals are the user's own, counting a side effect if there is no limit.
func (t *tuning) asked() int { return max(1+len(t.Limits), 2) }

func (t *tuning) bestByModel() (best []*candidate) {
	for _, c := range slices.SortedStableFunc(slices.Values(t.tried), t.compare) {
		if !slices.ContainsFunc(best, func(better *candidate) bool { return better.model == c.model }) {
			best = append(best, c)
		}
	}
	return best
}

func (t *tuning) bestOfEachModel() string {
	header := []string{"best of each model", "limits"}
	for _, g := range t.goals[:t.asked()] {
		header = append(header, g.name)
	}
	var rows [][]string
	for _, c := range t.bestByModel() {
		row := []string{c.model.Name, t.limitStatus(c)}
		for goal := range t.asked() {
			row = append(row, format.WithInterval(t.estimate(c, goal)))
		}
		rows = append(rows, row)
	}
	return format.Table(2, header, rows)
}

func (t *tuning) limitStatus(c *candidate) string {
	switch doubts := t.inDoubt(c); {
	case c.failure != "":
		return "match failed"
	case t.fits(c) && len(doubts) > 0:
		return "kept, unsure"
	case t.fits(c):
		return "kept"
	case t.isBrokenClearly(c, doubts):
		return "broken"
	}
	return "broken, unsure"
}

func (t *tuning) isBrokenClearly(c *candidate, doubts []string) bool {
	for i, g := range t.goals {
		if g.excess(t.worstSample(c, i)) > 0 && !slices.Contains(doubts, g.name) {
			return true
		}
	}
	return len(doubts) == 0
}

func (t *tuning) pickTable() string {
	seeds := func(first uint64, count int) string {
		return fmt.Sprintf("seeds %d to %d", first, first+uint64(count)-1)
	}
	header := []string{"figure", "limit", seeds(t.Seed, t.Matches)}
	if t.fresh != nil {
		header = append(header, "fresh "+seeds(t.firstFresh, confirmationFactor*t.Matches))
	}
	var rows [][]string
	for i, g := range t.goals {
		if i >= t.asked() && t.estimate(t.pick, i).N == 0 {
			continue
		}
		row := []string{g.name, g.limit, format.WithInterval(t.estimate(t.pick, i))}
		if t.fresh != nil {
			row = append(row, format.WithInterval(t.estimate(t.fresh, i)))
		}
		rows = append(rows, row)
	}
	return format.Table(2, header, rows)
}

const tuneFormat = 1

type tuningJSON struct {
	Format   int    `json:"format"`
	Scenario string `json:"scenario"`
	// Pick has its figures from fresh seeds.
	Pick *candidateJSON `json:"pick"`
	// Candidates are in order, best first.
	Candidates []candidateJSON `json:"candidates"`
}

type candidateJSON struct {
	Model   string            `json:"model"`
	Netcode map[string]string `json:"netcode"`
	// Fits is set if it keeps every limit.
	Fits    bool         `json:"fits"`
	Failure string       `json:"failure,omitempty"`
	Figures []figureJSON `json:"figures"`
}

type figureJSON struct {
	Name  string  `json:"name"`
	Limit string  `json:"limit,omitempty"`
	Mean  float64 `json:"mean"`
	Low   float64 `json:"ci_low"`
	High  float64 `json:"ci_high"`
	N     int     `json:"n"`
}

func (t *tuning) writeJSON(w io.Writer) error {
	toJSON := func(c *candidate) candidateJSON {
		j := candidateJSON{Model: c.model.Name, Netcode: map[string]string{}, Fits: t.fits(c), Failure: c.failure}
		for k, i := range c.choice {
			j.Netcode[c.parameters[k].Name] = c.parameters[k].values[i].text
		}
		for i, g := range t.goals {
			e := t.estimate(c, i)
			j.Figures = append(j.Figures, figureJSON{g.name, g.limit, e.Mean, e.Low, e.High, e.N})
		}
		return j
	}
	document := tuningJSON{Format: tuneFormat, Scenario: t.Scenario.Name}
	if t.confirmed {
		document.Pick = new(toJSON(t.fresh))
	}
	for _, c := range slices.SortedStableFunc(slices.Values(t.tried), t.compare) {
		document.Candidates = append(document.Candidates, toJSON(c))
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}

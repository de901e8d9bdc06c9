package reports

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
)

// writeYAML says all but the pick in comments, so that the whole output can be pasted.
func (t *tuning) writeYAML(w io.Writer) error {
	var out strings.Builder
	for line := range strings.Lines(t.story()) {
		out.WriteString(strings.TrimRight("# "+line, " \n") + "\n")
	}
	if t.confirmed {
		fmt.Fprintf(&out, "models: [%s]\n", t.pick.model.Name)
		for k, i := range t.pick.choice {
			if k == 0 {
				out.WriteString("netcode:\n")
			}
			fmt.Fprintf(&out, "  %s: %s\n", t.pick.knobs[k].name, t.pick.knobs[k].values[i])
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (t *tuning) story() string {
	story := paragraph("", fmt.Sprintf("%s: %s. Tried %s, with %d matches each. A figure is the worst of the players' means, with its 95%% interval; rates run from 0 to 1.",
		t.Scenario.Name, t.task(), counted(len(t.tried), "candidate", "candidates"), t.Matches))
	story += "\n" + t.bestOfEachModel() + "\n"
	for _, c := range t.rejected {
		story += paragraph("", fmt.Sprintf("Passed over: %s, which broke a limit on fresh seeds.", c))
	}
	switch {
	case t.confirmed:
		story += paragraph("", fmt.Sprintf("The pick is %s. It was confirmed on fresh seeds.", t.pick))
		if best := slices.MinFunc(t.tried, t.compare); best != t.pick && !slices.Contains(t.rejected, best) {
			story += paragraph("", fmt.Sprintf("The search's best, %s, changes more and is not clearly better.", best))
		}
	case t.fresh != nil:
		story += paragraph("", fmt.Sprintf("Nothing meets the limits: %s did in the search, but not on fresh seeds.", t.pick))
	default:
		story += paragraph("", fmt.Sprintf("Nothing meets the limits. The closest is %s.", t.pick))
	}
	story += "\n" + t.pickTable()
	for i, g := range t.goals {
		if t.confirmed && !g.isClearOf(t.estimate(t.fresh, i)) {
			story += "\n" + paragraph("", fmt.Sprintf("The interval of %s reaches past its limit. More --matches would settle it.", g.name))
		}
	}
	return story + "\n"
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
		task += " with " + listed(limits)
	}
	return task
}

// asked is how many goals are the user's own, counting a side effect if there is no limit.
func (t *tuning) asked() int { return max(1+len(t.Limits), 2) }

func (t *tuning) bestOfEachModel() string {
	header := []string{"best of each model", "limits"}
	for _, g := range t.goals[:t.asked()] {
		header = append(header, g.name)
	}
	var rows [][]string
	ranked := slices.SortedStableFunc(slices.Values(t.tried), t.compare)
	for i, c := range ranked {
		if slices.ContainsFunc(ranked[:i], func(better *candidate) bool { return better.model == c.model }) {
			continue
		}
		row := []string{c.model.Name, t.standing(c)}
		for goal := range t.asked() {
			row = append(row, withInterval(t.estimate(c, goal)))
		}
		rows = append(rows, row)
	}
	return grid(2, header, rows)
}

func (t *tuning) standing(c *candidate) string {
	switch {
	case c.failure != "":
		return "match failed"
	case t.fits(c):
		return "kept"
	}
	return "broken"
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
		row := []string{g.name, g.limit, withInterval(t.estimate(t.pick, i))}
		if t.fresh != nil {
			row = append(row, withInterval(t.estimate(t.fresh, i)))
		}
		rows = append(rows, row)
	}
	return grid(2, header, rows)
}

const tuneFormat = 1

type candidateJSON struct {
	Model   string            `json:"model"`
	Netcode map[string]string `json:"netcode"`
	Fits    bool              `json:"fits"`
	Failure string            `json:"failure,omitempty"`
	Figures []figureJSON      `json:"figures"`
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
	describe := func(c *candidate) candidateJSON {
		j := candidateJSON{Model: c.model.Name, Netcode: map[string]string{}, Fits: t.fits(c), Failure: c.failure}
		for k, i := range c.choice {
			j.Netcode[c.knobs[k].name] = c.knobs[k].values[i]
		}
		for i, g := range t.goals {
			e := t.estimate(c, i)
			j.Figures = append(j.Figures, figureJSON{g.name, g.limit, e.Mean, e.Low, e.High, e.N})
		}
		return j
	}
	document := struct {
		Format     int             `json:"format"`
		Scenario   string          `json:"scenario"`
		Pick       *candidateJSON  `json:"pick"`
		Candidates []candidateJSON `json:"candidates"`
	}{Format: tuneFormat, Scenario: t.Scenario.Name}
	if t.confirmed {
		document.Pick = new(describe(t.fresh))
	}
	for _, c := range slices.SortedStableFunc(slices.Values(t.tried), t.compare) {
		document.Candidates = append(document.Candidates, describe(c))
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}

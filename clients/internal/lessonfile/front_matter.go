package lessonfile

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/synclab-dev/synclab/clients/internal/lesson"
	"github.com/synclab-dev/synclab/internal/scenario"
)

const (
	mostControls = 2
	mostChoices  = 8
	mostStops    = 41
	mostScreens  = 3
	mostPanels   = 3
)

// draft is a lesson with the places of all that can be checked only against its scenario.
type draft struct {
	lesson.Lesson
	top                                      place
	scenarios, models, sets, screens, panels []value
	figures                                  []mention
}

// mention is a figure's name in a text or a condition.
type mention struct {
	place
	name string
}

// wordKeys are all that a translation may have.
var wordKeys = []string{"format", "chapter", "labels"}

func (d *draft) readFrontMatter(root value) map[string]value {
	keys := root.fields(slices.Concat(wordKeys, []string{
		"language", "scenario", "model", "set", "seed", "compare", "controls", "screens", "panels", "from", "at", "speed", "outcomes",
	})...)
	d.top, d.Base, d.Seed = root.place, d.readChange(keys), uint64(keys["seed"].whole(0, 1<<31-1, 1))
	for _, model := range keys["compare"].items() {
		d.Compare, d.models = append(d.Compare, model.text()), append(d.models, model)
	}
	d.Controls = []lesson.Control{}
	for _, control := range keys["controls"].entries() {
		if d.Controls = append(d.Controls, d.readControl(control)); len(d.Controls) > mostControls {
			control.failf("a lesson may have %d controls; make another lesson of the rest", mostControls)
		}
	}
	d.screens, d.panels = keys["screens"].items(), keys["panels"].items()
	if d.Screens, d.Panels = texts(d.screens, mostScreens), texts(d.panels, mostPanels); len(d.Screens)+len(d.Panels) == 0 {
		root.failf("the lesson has no picture; add one, as in screens: [P1, world, P2]")
	}
	d.From, d.At, d.Speed = keys["from"].time(), keys["at"].time(), 1
	if speed := keys["speed"]; speed.given() {
		if d.Speed, _ = strconv.ParseFloat(speed.text(), 64); !(d.Speed >= 0.02 && d.Speed <= 8) {
			speed.failf("speed must be a number from 0.02 to 8")
		}
	}
	d.Outcomes = []lesson.Outcome{}
	for _, outcome := range keys["outcomes"].entries() {
		d.Outcomes = append(d.Outcomes, d.readOutcome(outcome))
	}
	return keys
}

func texts(values []value, most int) []string {
	all := []string{}
	for i, v := range values {
		switch {
		case i == most:
			v.failf("a lesson may have %d %s", most, v.key)
		case slices.Contains(all, v.text()):
			v.failf("%s has %s twice", v.key, v.text())
		}
		all = append(all, v.text())
	}
	return all
}

func (d *draft) readChange(keys map[string]value) lesson.Change {
	change := lesson.Change{Scenario: keys["scenario"].text(), Model: keys["model"].text(), Sets: []string{}}
	if change.Scenario != "" {
		d.scenarios = append(d.scenarios, keys["scenario"])
	}
	if change.Model != "" {
		d.models = append(d.models, keys["model"])
	}
	for _, set := range keys["set"].items() {
		if !strings.Contains(set.text(), "=") {
			set.failf("write PATH=VALUE, as for --set; put it in quotes if it has a comma")
		}
		change.Sets, d.sets = append(change.Sets, set.text()), append(d.sets, set)
	}
	return change
}

func (d *draft) readControl(v value) lesson.Control {
	keys := v.fields("choices", "slider", "from", "to", "step", "unit", "start")
	control := lesson.Control{Name: v.name(), Slider: keys["slider"].given(), Unit: keys["unit"].text()}
	if control.Slider == keys["choices"].given() {
		v.failf("%s needs either choices or a slider", v.key)
	} else if control.Slider {
		control.Choices = d.readStops(keys)
	}
	for i, choice := range keys["choices"].entries() {
		if i == mostChoices {
			choice.failf("a control may have %d choices", mostChoices)
		}
		control.Choices = append(control.Choices, lesson.Choice{Name: choice.name(), Change: d.readChange(choice.fields("scenario", "model", "set"))})
	}
	names := choiceNames(control)
	if len(names) < 2 {
		v.failf("%s needs at least two positions", v.key)
	} else if control.Start = cmp.Or(keys["start"].text(), names[0]); !slices.Contains(names, control.Start) {
		keys["start"].check(scenario.Unknown("start", control.Start, names))
	}
	return control
}

func choiceNames(control lesson.Control) (names []string) {
	for _, choice := range control.Choices {
		names = append(names, choice.Name)
	}
	return names
}

func (d *draft) readStops(keys map[string]value) (stops []lesson.Choice) {
	const largest = 1_000_000
	slider, from, to := keys["slider"], keys["from"].whole(-largest, largest, 0), keys["to"].whole(-largest, largest, 0)
	step := keys["step"].whole(1, largest, 1)
	if (to-from)/step >= mostStops {
		slider.failf("a slider may have %d stops; give it a longer step", mostStops)
		return nil
	}
	d.sets = append(d.sets, slider)
	for stop := from; stop <= to; stop += step {
		name := strconv.Itoa(stop)
		stops = append(stops, lesson.Choice{Name: name, Change: lesson.Change{Sets: []string{slider.text() + "=" + name + keys["unit"].text()}}})
	}
	return stops
}

func (d *draft) readOutcome(v value) lesson.Outcome {
	keys, kinds := v.fields("is", "when", "at"), []string{lesson.Mistake, lesson.Cure, lesson.Note}
	outcome := lesson.Outcome{Name: v.name(), Kind: cmp.Or(keys["is"].text(), lesson.Note), At: keys["at"].time()}
	if !slices.Contains(kinds, outcome.Kind) {
		keys["is"].check(scenario.Unknown("kind of outcome", outcome.Kind, kinds))
	}
	if outcome.Name == lesson.Guess {
		v.failf("%s names the question; give the outcome another name", lesson.Guess)
	}
	for _, condition := range keys["when"].items() {
		outcome.When = append(outcome.When, d.readCondition(condition))
	}
	return outcome
}

var (
	comparison = regexp.MustCompile(`^([^<>=!]+?)\s*(<=|>=|!=|=|<|>)\s*([^<>=!]+)$`)
	number     = regexp.MustCompile(`^-?\d+(\.\d+)?$`)
	withUnit   = regexp.MustCompile(`^-?[\d.]+ ?(%|[a-zA-Z]+)$`)
)

func (d *draft) readCondition(v value) lesson.Condition {
	words := comparison.FindStringSubmatch(v.text())
	if words == nil {
		v.failf("write a comparison, as in P1.stall_ms > 100, or a list of them that must all hold")
		return lesson.Condition{}
	}
	c := lesson.Condition{Left: words[1], Is: words[2], Right: words[3]}
	i := slices.IndexFunc(d.Controls, func(control lesson.Control) bool { return control.Name == c.Left })
	if i < 0 {
		d.figures = append(d.figures, mention{v.place, c.Left})
	}
	switch isChoice := i >= 0 && !d.Controls[i].Slider; {
	case isChoice && !slices.Contains(choiceNames(d.Controls[i]), c.Right):
		v.check(scenario.Unknown("choice", c.Right, choiceNames(d.Controls[i])))
	case isChoice || c.Right == lesson.Unmeasured:
		if c.Is != "=" && c.Is != "!=" {
			v.failf("compare with %s by = or !=", c.Right)
		}
	case withUnit.MatchString(c.Right):
		v.failf("write %s as a bare number: milliseconds for a time, and 0 to 1 for a share", c.Right)
	case !number.MatchString(c.Right):
		d.figures = append(d.figures, mention{v.place, c.Right})
	}
	return c
}

// readLabels refuses a label for anything that the lesson lacks.
func (d *draft) readLabels(v value) map[string]string {
	var known []string
	for _, control := range d.Controls {
		known = append(known, control.Name)
		for _, choice := range choiceNames(control) {
			known = append(known, control.Name+"."+choice)
		}
	}
	labels := map[string]string{}
	for _, label := range v.entries() {
		if labels[label.key] = label.text(); len(known) == 0 {
			label.failf("labels are for controls, and the lesson has none")
		} else if !slices.Contains(known, label.key) {
			label.check(scenario.Unknown("control or choice", label.key, known))
		}
	}
	return labels
}

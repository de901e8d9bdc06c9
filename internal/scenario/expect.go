package scenario

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
)

func (t *table) expect() codec {
	return codec{read: t.readExpect, write: t.writeExpect}.writtenIf(len(t.Expect) > 0)
}

func (t *table) readExpect(at cursor) error {
	const example = "{P1.hits_taken: 0}"
	if at.shape != mapping && at.shape != blank && !at.isNone() {
		return at.unlike("a model and its figures, as in authority: " + example)
	}
	for i, key := range at.keys {
		var model string
		if at.children[i].shape != mapping && strings.Contains(key.text, ".") {
			return at.on(key).errorf("%s needs a model; put it under one, or under all, as in all: %s", quote(key.text), example)
		}

		if err := choice(&model, "model", append(t.catalog.modelNames(), everyone)).read(at.on(key)); err != nil {
			return err
		}
		figures := at.into(model, at.children[i])
		if figures.shape != mapping {
			return figures.unlike("figures and their values, as in " + example)
		}
		if model == everyone {
			model = ""
		}
		for j, path := range figures.keys {
			e := Expectation{Model: model, Path: path.text, Place: figures.children[j].place}
			if err := t.readFigure(&e, figures.on(path)); err != nil {
				return err
			}
			if err := e.readWant(figures.into(e.Path, figures.children[j]), t.TickRate); err != nil {
				return err
			}
			t.Expect = append(t.Expect, e)
		}
	}
	return nil
}

func (t *table) readFigure(e *Expectation, at cursor) error {
	counters := t.counters(e.Model)
	ofRun, ofPlayer := slices.Concat(t.catalog.RunFigures, counters), slices.Concat(t.catalog.Metrics, t.Game.Figures, counters)
	if slices.Contains(ofRun, e.Path) {
		e.Seat, e.Figure = netcode.Hub, e.Path
		return nil
	}
	players := t.playerNames()
	seat, figure, found := cutName(e.Path, players)
	if !found {
		seat, figure, found = cutName(e.Path, t.formerNames)
		found = found && int(seat) < len(players)
	}
	name, _, dotted := strings.Cut(e.Path, ".")
	switch {
	case found && slices.Contains(ofPlayer, figure):
		e.Seat, e.Figure, e.Path = seat, figure, players[seat]+"."+figure
		return nil
	case !found && slices.Contains(ofPlayer, e.Path):
		return at.errorf("%s is a player's figure; say whose, as in %s.%[1]s", e.Path, players[0])
	case !found && dotted && nearest(e.Path, ofRun) == "":
		return at.errorf("%w", Unknown("player", name, players))
	case !found:
		figure, ofPlayer = e.Path, ofRun
	}
	var counting []string
	for _, model := range t.catalog.Models {
		if slices.Contains(model.Counters, figure) {
			counting = append(counting, model.Name)
		}
	}
	if len(counting) > 0 {
		return at.errorf("%s is not counted by every model meant here; expect it under %s", figure, oneOf(counting))
	}
	return at.errorf("%w", Unknown("figure", figure, ofPlayer))
}

// counters returns a model's counters, or with "" those that all the scenario's models have.
func (t *table) counters(model string) (shared []string) {
	first := true
	for _, m := range t.catalog.Models {
		if m.Name != model && (model != "" || !t.AppliesTo(m.Name)) {
			continue
		}
		if first {
			shared, first = slices.Clone(m.Counters), false
		}
		shared = slices.DeleteFunc(shared, func(name string) bool { return !slices.Contains(m.Counters, name) })
	}
	return shared
}

// readWant reads 3, 1..5, [1, 5], <5, <=5, >0 or >=1.
func (e *Expectation) readWant(at cursor, rate game.Rate) error {
	e.Want = strings.TrimSpace(at.text)
	if at.shape == list && len(at.children) == 2 {
		e.Want = at.children[0].text + ".." + at.children[1].text
	}
	valid := true
	value := func(text string) float64 {
		number, ok := ParseFigure(e.Figure, strings.TrimSpace(text), rate)
		valid = valid && ok
		return number
	}
	e.Min, e.Max = math.Inf(-1), math.Inf(1)
	switch low, high, isRange := strings.Cut(e.Want, ".."); {
	case isRange:
		e.Min, e.Max = value(low), value(high)
	case strings.HasPrefix(e.Want, "<="):
		e.Max = value(e.Want[2:])
	case strings.HasPrefix(e.Want, ">="):
		e.Min = value(e.Want[2:])
	case strings.HasPrefix(e.Want, "<"):
		e.Max = math.Nextafter(value(e.Want[1:]), e.Min)
	case strings.HasPrefix(e.Want, ">"):
		e.Min = math.Nextafter(value(e.Want[1:]), e.Max)
	default:
		e.Min = value(e.Want)
		e.Max = e.Min
	}
	if !valid || strings.Contains(e.Want, "...") {
		return at.unlike(`a number, a range such as 1..5, or a bound in quotes such as "<5" or ">=1"`)
	}
	if e.Min > e.Max {
		return at.errorf("no value lies in %s; put the lower end first", e.Want)
	}
	return nil
}

// ParseFigure reads a value of a figure. It also takes a time for a figure in milliseconds, ticks for one in those, and a percentage for a share.
func ParseFigure(figure, text string, rate game.Rate) (float64, bool) {
	words := strings.FieldsFunc(figure, func(r rune) bool { return r == '_' || r == '.' })
	count, inTicks := ticksIn(text)
	if slices.Index(words, "ms") > 0 {
		value, ok := times.parse(text)
		if inTicks {
			value, ok = int64(rate.Span(count)), true
		}
		return float64(value) / float64(time.Millisecond), ok
	}
	if inTicks && slices.ContainsFunc(words, func(w string) bool { return w == "ticks" || w == "frames" || w == "depth" }) {
		return float64(count), true
	}
	if strings.HasSuffix(text, "%") && (strings.HasSuffix(figure, "_rate") || strings.HasSuffix(figure, "_share")) {
		value, ok := shares.parse(text)
		return float64(value) / float64(100*shares.units[0].size), ok
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil && numberAndSuffix.MatchString(text)
}

func (t *table) writeExpect() *node {
	n := &node{shape: mapping}
	for _, e := range t.Expect {
		model := cmp.Or(e.Model, everyone)
		if n.get(model) == nil {
			n.put(newScalar(model), &node{shape: mapping})
		}
		n.get(model).put(newScalar(e.Path), &node{shape: scalar, text: e.Want, place: e.Place})
	}
	return n
}

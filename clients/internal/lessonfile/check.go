package lessonfile

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/clients/internal/lesson"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// check sets up the match of every position of the controls, so that no mistake waits for a class to find it.
func (d *draft) check(dir string, c scenario.Catalog) {
	for _, model := range d.models {
		if _, err := c.Pick([]string{model.text(), model.text()}); err != nil { // Twice, as "all" alone would pass.
			model.check(err)
		}
	}
	loaded := map[string]*scenario.Scenario{}
	for _, name := range d.scenarios {
		loaded[name.text()] = d.load(name, dir, c)
	}
	c.NoFiles = true
	known := map[string]bool{}
	for _, chosen := range d.Positions() {
		match, _ := d.Match(chosen)
		if match.Scenario == "" || match.Model == "" {
			d.top.failf("name a scenario and a model, as in scenario: spear and model: authority, here or in every choice of a control")
		}
		if d.top.err != nil {
			return
		}
		s, err := loaded[match.Scenario].With(c, d.overrides(match)...)
		if err != nil {
			// An override's message begins with its place.
			if d.top.err = err; !strings.HasPrefix(err.Error(), d.top.path) {
				d.top.err = fmt.Errorf("%s: %w", d.top, err)
			}
			return
		}
		for _, screen := range d.screens {
			_, err := lesson.Screen(s, screen.text())
			screen.check(err)
		}
		for _, panel := range d.panels {
			_, err := lesson.Panel(s, panel.text())
			panel.check(err)
		}
		models, _ := c.Pick(append([]string{match.Model}, d.Compare...))
		var runs []lesson.Run
		for _, model := range models {
			runs = append(runs, lesson.Run{Scenario: s, Model: model})
		}
		for _, name := range lesson.Names(runs) {
			known[name] = true
		}
	}
	for _, figure := range d.figures {
		if !known[figure.name] && figure.err == nil {
			figure.check(unknownFigure(figure.name, known))
		}
	}
}

// unknownFigure offers the likeliest. There are too many to list.
func unknownFigure(name string, known map[string]bool) error {
	if err := scenario.Unknown("figure", name, slices.Sorted(maps.Keys(known))); strings.Contains(err.Error(), "did you mean") {
		return err
	}
	return fmt.Errorf("unknown figure %q; name one as `run --json` does, as in P1.stall_ms, or write \\{ for a brace", name)
}

func (d *draft) overrides(match lesson.Change) (all []scenario.Override) {
	for _, set := range match.Sets {
		path, text, _ := strings.Cut(set, "=")
		origin := d.top
		if i := slices.IndexFunc(d.sets, func(v value) bool { return v.text() == set || v.text() == path }); i >= 0 {
			origin = d.sets[i].place
		}
		all = append(all, scenario.Override{Path: strings.TrimSpace(path), Value: text, Origin: origin.String()})
	}
	return all
}

// load keeps the text of a scenario that is a file, since a page can read none.
func (d *draft) load(name value, dir string, c scenario.Catalog) *scenario.Scenario {
	path := name.text()
	if slices.Contains(c.Builtins(), path) || !strings.ContainsAny(path, `./\`) {
		text, err := c.BuiltinText(path)
		if name.check(err); err != nil {
			return nil
		}
		s, err := scenario.Parse(path, text, c)
		name.check(err)
		return s
	}
	if !filepath.IsLocal(path) {
		name.failf("a scenario's file must be within the lessons' folder")
		return nil
	}
	path = filepath.Join(dir, path)
	s, err := scenario.Load(path, c)
	if name.check(err); err != nil {
		return nil
	}
	// The author's own text has the comments, but will not do if it names a ping log.
	var text string
	c.NoFiles = true
	own, _ := os.ReadFile(path)
	if _, err := scenario.Parse(path, own, c); err == nil {
		text, _ = scenario.Decode(own)
	}
	if d.Files == nil {
		d.Files = map[string]string{}
	}
	d.Files[name.text()] = cmp.Or(text, s.Text())
	return s
}

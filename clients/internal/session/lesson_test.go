package session

import (
	"flag"
	"maps"
	"slices"
	"testing"

	"github.com/synclab-dev/synclab/clients/internal/fixture"
	"github.com/synclab-dev/synclab/clients/internal/lesson"
	"github.com/synclab-dev/synclab/clients/internal/lessonfile"
)

var everyPosition = flag.Bool("every-position", false, "play every position of every lesson's controls, and not only the first")

func figuresIn(nodes []lesson.Node) (names []string) {
	for _, n := range nodes {
		if names = append(names, figuresIn(n.Children)...); n.Kind == "figure" {
			names = append(names, n.Text)
		}
	}
	return names
}

func TestWhereverTheControlsAreALessonHasAVerdictAndItsFigures(t *testing.T) {
	s := New(t.Context(), fixture.Catalog(), &Start{Program: "synclab", Lessons: lessonfile.Builtin()})
	for _, l := range s.start.Lessons {
		t.Run(l.Name, func(t *testing.T) {
			positions, untold := l.Positions(), map[string]bool{}
			if !*everyPosition {
				positions = positions[:1]
			} else {
				for _, outcome := range l.Outcomes {
					untold[outcome.Name] = true
				}
			}
			for _, chosen := range positions {
				run, err := s.teach(lessonRequest{l.Name, chosen})
				if err != nil {
					t.Fatal(chosen, err)
				}
				told, verdicts := []string{""}, 0
				for _, outcome := range run.Told {
					delete(untold, outcome.Name)
					if told = append(told, outcome.Name); outcome.Kind != lesson.Note {
						verdicts++
					}
				}
				if t.Log(chosen, told, run.Figures); verdicts != 1 {
					t.Errorf("%v is neither a mistake nor a cure", chosen)
				}
				for _, text := range l.Texts {
					shown := text.Intro
					for _, section := range text.Sections {
						if slices.Contains(told, section.Name) {
							shown = slices.Concat(shown, section.Heading, section.Body)
						}
					}
					for _, name := range figuresIn(shown) {
						if run.Figures[name] == "" {
							t.Errorf("%v gives no %s for the text in %s", chosen, name, text.Language)
						}
					}
				}
			}
			if len(untold) > 0 {
				t.Errorf("no position tells %v", slices.Sorted(maps.Keys(untold)))
			}
		})
	}
}

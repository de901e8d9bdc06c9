// Package lesson holds lessons that have been read, and works out what one says about a run.
//
// A lesson's words have no figures of their own. They name them, and the run fills them in. The
// run also chooses which outcome is told, so the words cannot claim what the picture does not show.
package lesson

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/synclab-dev/synclab/clients/internal/remote"
)

// Lesson is typed for the page in its learn-protocol.js.
type Lesson struct {
	Name string `json:"name"`
	Base Change `json:"base"`
	// Files has the text of each scenario that is not built in, by its name in a Change.
	Files map[string]string `json:"files"`
	Seed  uint64            `json:"seed"`
	// Compare names further models that play the same scenario, for their figures.
	Compare  []string  `json:"compare"`
	Controls []Control `json:"controls"`
	// Screens names players or the [World], and Panels what is drawn under them.
	Screens []string `json:"screens"`
	Panels  []string `json:"panels"`
	// The picture plays from From to At, and rests there. An At of 0 is the end.
	From     remote.Millis `json:"from"`
	At       remote.Millis `json:"at"`
	Speed    float64       `json:"speed"`
	Outcomes []Outcome     `json:"outcomes"`
	// Figures are all that the texts name.
	Figures []string `json:"figures"`
	// Texts has one for each language, the original first.
	Texts []Text `json:"texts"`
}

// World is the confirmed world among a lesson's screens.
const World = "world"

// Change decides a match, or a part of one. What is empty stays as it was.
type Change struct {
	Scenario string `json:"scenario"`
	Model    string `json:"model"`
	// Sets are as for --set.
	Sets []string `json:"sets"`
}

// Control is a choice of a few, or a slider whose stops are its choices.
type Control struct {
	Name    string   `json:"name"`
	Choices []Choice `json:"choices"`
	Start   string   `json:"start"`
	Slider  bool     `json:"slider"`
	Unit    string   `json:"unit"`
}

// Choice is one position of a control.
type Choice struct {
	Name   string `json:"name"`
	Change Change `json:"change"`
}

// The kinds of outcome.
const (
	Mistake = "mistake"
	Cure    = "cure"
	Note    = "note"
)

// Outcome is what may come of a run, if all its conditions hold.
type Outcome struct {
	Name string      `json:"name"`
	Kind string      `json:"kind"`
	When []Condition `json:"when"`
	// At, unless it is 0, replaces the lesson's.
	At remote.Millis `json:"at"`
}

// Text is a lesson's words in one language.
type Text struct {
	Language string `json:"language"`
	Chapter  string `json:"chapter"`
	Title    string `json:"title"`
	// Labels are by the name of a control, and by CONTROL.CHOICE.
	Labels map[string]string `json:"labels"`
	Intro  []Node            `json:"intro"`
	// Sections are named after an outcome or the [Guess], or have no name and go with every outcome.
	Sections []Section `json:"sections"`
}

// Guess names the section with the question.
const Guess = "guess"

// Section is a heading and what follows it. Only the question has Answers.
type Section struct {
	Name    string   `json:"name"`
	Heading []Node   `json:"heading"`
	Body    []Node   `json:"body"`
	Answers []Answer `json:"answers,omitempty"`
}

// Answer is one of the guesses on offer.
type Answer struct {
	Words []Node `json:"words"`
	Right bool   `json:"right"`
}

// Node is a piece of Markdown. Its kind is an HTML tag, or else "text" or "figure".
type Node struct {
	Kind string `json:"kind"`
	// Text is the words, a figure's name or a link's address.
	Text     string `json:"text,omitempty"`
	Children []Node `json:"children,omitempty"`
}

// Chosen has the name of a choice for each control.
type Chosen map[string]string

// Match returns what is played with the controls as chosen.
func (l *Lesson) Match(chosen Chosen) (Change, error) {
	match := l.Base
	match.Sets = slices.Clone(match.Sets)
	for _, control := range l.Controls {
		i := slices.IndexFunc(control.Choices, func(c Choice) bool { return c.Name == chosen[control.Name] })
		if i < 0 {
			return match, fmt.Errorf("the control %s has no choice %s", control.Name, strconv.Quote(chosen[control.Name]))
		}
		change := control.Choices[i].Change
		if match.Sets = append(match.Sets, change.Sets...); change.Scenario != "" {
			match.Scenario = change.Scenario
		}
		if change.Model != "" {
			match.Model = change.Model
		}
	}
	return match, nil
}

// Positions returns every way to set the controls.
func (l *Lesson) Positions() []Chosen {
	all := []Chosen{{}}
	for _, control := range l.Controls {
		var longer []Chosen
		for _, before := range all {
			for _, choice := range control.Choices {
				chosen := Chosen{control.Name: choice.Name}
				maps.Copy(chosen, before)
				longer = append(longer, chosen)
			}
		}
		all = longer
	}
	return all
}

// In returns the text in a language, or else the original.
func (l *Lesson) In(language string) *Text {
	return &l.Texts[max(slices.IndexFunc(l.Texts, func(t Text) bool { return t.Language == language }), 0)]
}

// Course is lessons in the order in which they are taught.
type Course []Lesson

// Names returns the lessons' names.
func (c Course) Names() (names []string) {
	for _, l := range c {
		names = append(names, l.Name)
	}
	return names
}

// Languages returns each that some lesson has.
func (c Course) Languages() (all []string) {
	for _, l := range c {
		for _, text := range l.Texts {
			if !slices.Contains(all, text.Language) {
				all = append(all, text.Language)
			}
		}
	}
	return all
}

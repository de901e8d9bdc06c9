package lesson

import (
	"slices"
	"strconv"
)

// Condition compares a figure with a number or another figure, or a control with a choice.
type Condition struct {
	Left, Is, Right string
}

// Unmeasured on the right of = or != asks whether the run gave a figure at all.
const Unmeasured = "none"

// Told returns the first mistake or cure whose conditions hold, and every note whose conditions do.
func (l *Lesson) Told(chosen Chosen, figures Figures) []Outcome {
	told, judged := []Outcome{}, false
	for _, outcome := range l.Outcomes {
		fails := func(c Condition) bool { return !c.holds(chosen, figures) }
		if judges := outcome.Kind != Note; (!judges || !judged) && !slices.ContainsFunc(outcome.When, fails) {
			told, judged = append(told, outcome), judged || judges
		}
	}
	return told
}

func (c Condition) holds(chosen Chosen, figures Figures) bool {
	value := func(word string) (float64, bool) {
		if choice, isControl := chosen[word]; isControl {
			word = choice
		} else if figure, measured := figures[word]; measured {
			return figure.Value, true
		}
		number, err := strconv.ParseFloat(word, 64)
		return number, err == nil
	}
	left, hasLeft := value(c.Left)
	right, hasRight := value(c.Right)
	switch choice, isControl := chosen[c.Left]; {
	case isControl && !hasRight:
		return (choice == c.Right) == (c.Is == "=")
	case c.Right == Unmeasured:
		return hasLeft == (c.Is == "!=")
	}
	return hasLeft && hasRight && map[string]bool{
		"=": left == right, "!=": left != right, "<": left < right, "<=": left <= right, ">": left > right, ">=": left >= right,
	}[c.Is]
}

package scenario

import (
	"fmt"
	"strings"
	"testing"
)

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestShapesThatWouldTakeTooLongAreRefused(t *testing.T) {
	var indented string
	for depth := range maxNesting + 1 {
		indented += strings.Repeat(" ", depth) + "a:\n"
	}
	const keys, blanks = "over 2000 keys", "over 1000 values are missing"
	for _, c := range []struct{ text, want string }{
		{numbered("k%d: 1\n", maxKeys+1), ":2001: " + keys},
		{numbered("k%d:\n- a: [1]\n", maxKeys+1), keys},
		{"a:\n" + numbered("  k%d: {b: 1}\n", maxKeys+1), keys},
		{"{" + numbered("k%d: 1, ", maxKeys+1) + "}", keys},
		{numbered("k%d:\n", maxBlanks+2), blanks},
		{numbered("- &a%d\n", maxBlanks+2), blanks},
		{strings.Repeat("- a:\n", maxBlanks+2), blanks},
		{"[" + strings.Repeat("{a: },", maxBlanks+1) + "]", blanks},
		{"[" + strings.Repeat("{a},", maxBlanks+1) + "]", blanks},
		{strings.Repeat("---\na\n", maxBlanks+1), blanks},
		{strings.Repeat("k", 200) + ":\n  " + strings.Repeat("k", 51) + ": 1", "over 250 bytes"},
		{strings.Repeat("- 1\n", maxItems+1), "items in one list"},
		{"[" + strings.Repeat("1,", maxItems+1) + "]", "items in one list"},
		{indented, "nested too deeply"},
		{"? a\n", "complex keys"},
		{"a: &a " + strings.Repeat("1", 100_000) + "\nb: [" + strings.Repeat("*a,", 500) + "]", "aliases make this file too large"},
	} {
		if _, err := Parse("test.yaml", []byte(c.text), testCatalog()); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestALongScriptIsWithinTheLimitsInEveryStyle(t *testing.T) {
	const presses = maxKeys + 1
	for _, script := range []string{
		numbered("\n  - {at: %d, move: [1, 2]}", presses),
		numbered("\n  - at: %d # A note.\n    move:\n    - 1\n    - 2", presses),
		numbered("\n    -\n      at:\n        %d\n      stop: true", presses),
		" [" + numbered("{\n    \"at\":%d,\n    \"throw\":\n    \"P2\"\n  },", presses) + "]",
		"\n  - &first {at: 0, stop: true}" + numbered("\n  - {<<: *first, at: %d}", presses-1),
	} {
		if got := len(parse(t, "players:\n- {}\n- script:"+script).Players[1].Script); got != presses {
			t.Errorf("%.60q: got %d presses", script, got)
		}
	}
}

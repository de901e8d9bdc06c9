package scenario

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Text returns the scenario as YAML that Parse reads back, with every default
// spelled out except those of the models' settings. It needs no other file.
func (s *Scenario) Text() string {
	var text strings.Builder
	root := (&table{Scenario: s, names: s.names()}).root().write()
	packRecordings(root)
	writeBlock(&text, root, "", "")
	return text.String()
}

// writeBlock gives each child a line. The first is indented by lead, so that a
// mapping can start on the line of its dash.
func writeBlock(text *strings.Builder, n *node, lead, indent string) {
	const width = 100
	for i, child := range n.children {
		label := "-"
		if n.shape == mapping {
			label = flow(n.keys[i]) + ":"
		}
		line := flow(child)
		switch {
		case child.shape == scalar || len(indent+label+line) < width && !slices.ContainsFunc(child.children, holdsMappings):
			text.WriteString(lead + label + " " + line + "\n")
		case n.shape == list:
			writeBlock(text, child, lead+"- ", indent+"  ")
		default:
			text.WriteString(lead + label + "\n")
			writeBlock(text, child, indent+"  ", indent+"  ")
		}
		lead = indent
	}
}

func holdsMappings(n *node) bool {
	return n.shape == list && len(n.children) > 0 && n.children[0].shape == mapping
}

var plainScalar = regexp.MustCompile(`^-?[A-Za-z0-9][\w.%-]*$`)

func flow(n *node) string {
	parts := make([]string, len(n.children))
	for i, child := range n.children {
		if parts[i] = flow(child); n.shape == mapping {
			parts[i] = flow(n.keys[i]) + ": " + parts[i]
		}
	}
	switch {
	case n.shape == mapping:
		return "{" + strings.Join(parts, ", ") + "}"
	case n.shape == list:
		return "[" + strings.Join(parts, ", ") + "]"
	case n.recording != nil, plainScalar.MatchString(n.text) && !strings.EqualFold(n.text, "null"):
		return n.text
	}
	return strconv.Quote(n.text)
}

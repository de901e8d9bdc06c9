package scenario

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// longTextMark starts a text that is over maxFileSize once it is spelled out.
const longTextMark = "# Spelled out by synclab. Keep this line, which lets the file be over 1 MB.\n"

// Text returns the scenario as YAML that Parse reads back, with every default
// spelled out except those of the models' settings. It needs no other file.
func (s *Scenario) Text() string {
	root := (&table{Scenario: s, names: s.names()}).root().write()
	packRecordings(root)
	var w yamlWriter
	w.writeBlock(root, "", "")
	if w.Len() <= maxFileSize {
		return w.String()
	}
	if rest, _ := setPackedAside([]byte(w.String())); len(rest) <= maxFileSize {
		return w.String()
	}
	w = yamlWriter{anchors: map[string]string{}}
	w.WriteString(longTextMark)
	w.writeBlock(root, "", "")
	return w.String()
}

// CheckText fails if Parse would refuse what Text returned. Aliases of single presses
// can make a small file spell out to more than any limit.
func CheckText(text string, c Catalog) error {
	if !strings.HasPrefix(text, longTextMark) {
		return nil
	}
	_, err := Parse("the scenario, once it is spelled out", []byte(text), c)
	return err
}

type yamlWriter struct {
	strings.Builder
	// anchors names each long list by its flow. If it is nil, repeats are written in full.
	anchors map[string]string
}

// share returns an anchor for a long list, or an alias if it has been written already.
func (w *yamlWriter) share(n *node, line string) (mark string, isAlias bool) {
	const long = 100
	if w.anchors == nil || n.shape != list || len(n.children) < long {
		return "", false
	}
	if name, written := w.anchors[line]; written {
		return " *" + name, true
	}
	w.anchors[line] = "list" + strconv.Itoa(len(w.anchors)+1)
	return " &" + w.anchors[line], false
}

// writeBlock gives each child a line. The first is indented by lead, so that a
// mapping can start on the line of its dash.
func (w *yamlWriter) writeBlock(n *node, lead, indent string) {
	const width = 100
	for i, child := range n.children {
		label := "-"
		if n.shape == mapping {
			label = flow(n.keys[i]) + ":"
		}
		line := flow(child)
		mark, isAlias := w.share(child, line)
		switch {
		case isAlias:
			w.WriteString(lead + label + mark + "\n")
		case child.shape == scalar || len(indent+label+line) < width && !slices.ContainsFunc(child.children, holdsMappings):
			w.WriteString(lead + label + " " + line + "\n")
		case n.shape == list:
			w.writeBlock(child, lead+"- ", indent+"  ")
		default:
			w.WriteString(lead + label + mark + "\n")
			w.writeBlock(child, indent+"  ", indent+"  ")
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

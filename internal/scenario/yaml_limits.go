package scenario

import (
	"fmt"

	"github.com/goccy/go-yaml/token"
)

// The YAML parser's cost grows with the square of each of these, and no scenario comes near them.
const (
	maxNesting = 32
	// It copies a mapping's later keys for each key.
	maxKeys = 2000
	// It gives each value a copy of the keys that lead to it.
	maxPathBytes = 250
	// It moves the rest of the file along for each missing value, and each document.
	maxBlanks = 1000
)

// maxItems spares parsing a list that no key would take. One that is a little too long gets its key's own message.
const maxItems = 2 * maxPresses

const plainValuesOnly = "a scenario has no YAML tags or complex keys; write the plain value"

// collection is a list or mapping that has not ended yet.
type collection struct {
	// opener is its bracket, or the dash or colon of its first entry.
	opener token.Type
	// column is that of its dashes or keys. It is 0 for one in brackets.
	column      int
	keys, items int
	// pathBytes counts the keys that lead to its current entry.
	pathBytes int
}

// outline follows the nesting of tokens, just far enough to hold it to the limits.
type outline struct {
	open   []collection
	blanks int
}

// checkLimits refuses, before they are parsed, the shapes that would take too long.
func (r *yamlReader) checkLimits(tokens token.Tokens) error {
	tokens = structural(tokens)
	o := outline{open: []collection{{}}}
	for i, t := range tokens {
		if t.Type == token.TagType || t.Type == token.MappingKeyType {
			return r.errorAt(t, plainValuesOnly)
		}
		o.follow(tokens[max(i-1, 0)], t, tokens[i+1:])
		switch inner := o.inner(); {
		case len(o.open)-1 > maxNesting:
			return r.errorAt(t, fmt.Sprintf("nested too deeply for a scenario, past %d levels; check the brackets", maxNesting))
		case inner.keys > maxKeys:
			return r.errorAt(t, fmt.Sprintf("over %d keys in one mapping, which is too many for a scenario; %s", maxKeys, startHint))
		case inner.items > maxItems:
			return r.errorAt(t, fmt.Sprintf("over %d items in one list; the longest that a scenario may have is a script of %d presses", maxItems, maxPresses))
		case inner.pathBytes > maxPathBytes:
			return r.errorAt(t, fmt.Sprintf("the keys that lead here are over %d bytes long; put text that has a colon in quotes", maxPathBytes))
		case o.blanks > maxBlanks:
			return r.errorAt(t, fmt.Sprintf("over %d values are missing, which is too many for a scenario; fill them in or remove them", maxBlanks))
		}
	}
	return nil
}

// structural leaves out comments and anchors, which are no values.
func structural(tokens token.Tokens) (kept token.Tokens) {
	for i, t := range tokens {
		isAnchor := t.Type == token.AnchorType || i > 0 && tokens[i-1].Type == token.AnchorType
		if t.Type != token.CommentType && !isAnchor {
			kept = append(kept, t)
		}
	}
	return kept
}

func (o *outline) inner() *collection { return &o.open[len(o.open)-1] }

func (o *outline) push(opener token.Type, column int) {
	o.open = append(o.open, collection{opener: opener, column: column, pathBytes: o.inner().pathBytes})
}

func (o *outline) popWhile(ended func(*collection) bool) {
	for len(o.open) > 1 && ended(o.inner()) {
		o.open = o.open[:len(o.open)-1]
	}
}

func (o *outline) follow(before, t *token.Token, rest token.Tokens) {
	switch t.Type {
	case token.DocumentHeaderType, token.DocumentEndType:
		o.blanks++
	case token.SequenceStartType, token.MappingStartType:
		o.push(t.Type, 0)
		o.countBareKey(rest)
	case token.CollectEntryType, token.SequenceEndType, token.MappingEndType:
		o.popWhile(func(c *collection) bool { return c.column > 0 })
		if t.Type == token.CollectEntryType {
			o.inner().items++
			o.countBareKey(rest)
		} else {
			o.open = o.open[:max(len(o.open)-1, 1)]
		}
	case token.SequenceEntryType:
		o.enter(t, t.Position.Column, rest)
		o.inner().items++
	case token.MappingValueType:
		o.enter(t, before.Position.Column, rest)
		o.inner().keys++
		if len(o.open) > 1 {
			o.inner().pathBytes = o.open[len(o.open)-2].pathBytes + len(before.Value)
		}
	}
}

// enter starts the entry that a dash or a colon marks.
func (o *outline) enter(mark *token.Token, column int, rest token.Tokens) {
	isKey := mark.Type == token.MappingValueType
	// A list may stand in the same column as its key.
	o.popWhile(func(c *collection) bool {
		return c.column > column || c.column == column && isKey && c.opener == token.SequenceEntryType
	})
	inBraces := isKey && o.inner().opener == token.MappingStartType
	if !inBraces && (o.inner().column != column || o.inner().opener != mark.Type) {
		o.push(mark.Type, column)
	}
	if len(rest) == 0 {
		return
	}
	switch next := rest[0]; {
	case next.Type == token.CollectEntryType, next.Type == token.MappingEndType,
		!inBraces && next.Position.Column < column,
		!inBraces && next.Position.Column == column && (!isKey || next.Type != token.SequenceEntryType):
		o.blanks++
	}
}

// countBareKey finds a key in braces that has no colon, as in {a, b}.
func (o *outline) countBareKey(rest token.Tokens) {
	if o.inner().opener == token.MappingStartType && len(rest) > 1 && rest[0].Type != token.MappingEndType && rest[1].Type != token.MappingValueType {
		o.blanks++
	}
}

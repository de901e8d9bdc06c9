package scenario

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/synclab-dev/synclab/game"
)

// codec ties one variable to its text, in both directions.
type codec struct {
	read func(cursor) error
	// write returns nil for a value that is best left out.
	write func() *node
	// keys are a record's.
	keys []string
}

// field is one key of a record.
type field struct {
	key string
	codec
}

// then adds a check to run once the value has been read.
func (c codec) then(check func(cursor) error) codec {
	read := c.read
	c.read = func(at cursor) error {
		if err := read(at); err != nil {
			return err
		}
		return check(at)
	}
	return c
}

// writtenIf leaves the value out of the text unless it matters.
func (c codec) writtenIf(matters bool) codec {
	if !matters {
		c.write = func() *node { return nil }
	}
	return c
}

// record reads its fields in the order given, so a later one may rely on an earlier.
func record(fields ...field) codec {
	c := codec{}
	for _, f := range fields {
		c.keys = append(c.keys, f.key)
	}
	c.read = func(at cursor) error {
		if at.shape != mapping && at.shape != blank {
			return at.unlike("keys and values, as in {" + c.keys[0] + ": ...}, or {} for the defaults")
		}
		for _, key := range at.keys {
			if !slices.Contains(c.keys, key.text) {
				return strayKey(at.on(key), fields)
			}
		}
		for _, f := range fields {
			if value := at.get(f.key); value != nil {
				if err := f.read(at.into(f.key, value)); err != nil {
					return err
				}
			}
		}
		return nil
	}
	c.write = func() *node {
		n := &node{shape: mapping}
		for _, f := range fields {
			if value := f.write(); value != nil {
				n.put(newScalar(f.key), value)
			}
		}
		return n
	}
	return c
}

func strayKey(key cursor, fields []field) error {
	var keys []string
	for _, f := range fields {
		keys = append(keys, f.key)
		if slices.Contains(f.keys, key.text) {
			return key.errorf("unknown key %s here; it belongs under %s", quote(key.text), f.key)
		}
	}
	if _, err := strconv.Atoi(strings.TrimRight(key.text, "ms% ")); err == nil {
		return key.errorf("unknown key %s; a comma ends a value, so write decimals with a point, and a place as [x, y]", quote(key.text))
	}
	return key.errorf("%w", Unknown("key", key.text, keys))
}

// listOf reads up to most items. Paths number them from 1.
func listOf[T any](items *[]T, most int, item func(item *T, index int) codec) codec {
	return codec{
		read: func(at cursor) error {
			if at.shape != list && at.shape != blank && !at.isNone() {
				return at.unlike("a list, with a dash before each item or as [a, b]")
			}
			if len(at.children) > most {
				return at.errorf("has %d items; keep at most %d", len(at.children), most)
			}
			*items = slices.Grow([]T(nil), len(at.children))[:len(at.children)]
			for i, child := range at.children {
				if err := item(&(*items)[i], i).read(at.into(strconv.Itoa(i+1), child)); err != nil {
					return err
				}
			}
			return nil
		},
		write: func() *node {
			if len(*items) == 0 {
				return nil
			}
			n := newList()
			for i := range *items {
				n.children = append(n.children, item(&(*items)[i], i).write())
			}
			return n
		},
	}
}

// optional is for a value that is nil until stated, and then starts from initial.
func optional[T any](value **T, initial T, inner func(*T) codec) codec {
	return codec{
		keys: inner(&initial).keys,
		read: func(at cursor) error {
			if at.isNone() {
				return nil
			}
			*value = &initial
			return inner(*value).read(at)
		},
		write: func() *node {
			if *value == nil {
				return nil
			}
			return inner(*value).write()
		},
	}
}

func number[N ~int | ~int64](value *N, q *quantity, low, high N) codec {
	return codec{
		read: func(at cursor) error {
			read, err := q.read(at, int64(low), int64(high))
			*value = N(read)
			return err
		},
		write: func() *node { return newScalar(q.format(int64(*value))) },
	}
}

// moment is a time within a match, left out when it is 0.
func moment(value *time.Duration) codec {
	return number(value, times, 0, maxDuration).writtenIf(*value != 0)
}

func point(p *game.Point) codec {
	x, y := number(&p.X, lengths, -game.MaxLength, game.MaxLength), number(&p.Y, lengths, -game.MaxLength, game.MaxLength)
	return codec{
		read: func(at cursor) error {
			if at.shape != list || len(at.children) != 2 {
				return at.unlike("a point as [x, y]")
			}
			if err := x.read(at.on(at.children[0])); err != nil {
				return err
			}
			return y.read(at.on(at.children[1]))
		},
		write: func() *node { return newList(x.write(), y.write()) },
	}
}

// line is one line of printable text, so that it is safe to show in a terminal.
func line(text *string, longest int) codec {
	return codec{
		read: func(at cursor) error {
			*text = strings.TrimSpace(at.text)
			switch {
			case *text == "":
				return at.unlike("some text")
			case strings.ContainsRune(*text, utf8.RuneError):
				return at.errorf("has a character that is not UTF-8; save the file as UTF-8")
			case strings.ContainsFunc(*text, unprintable):
				return at.unlike("one line, with no control characters")
			case utf8.RuneCountInString(*text) > longest:
				return at.errorf("is too long; use at most %d characters", longest)
			}
			return nil
		},
		write: func() *node { return newScalar(*text) },
	}.writtenIf(*text != "")
}

// unprintable admits the joiners, which Persian, Indic scripts and emoji are spelt with.
func unprintable(r rune) bool { return !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r) }

func choice(word *string, noun string, words []string) codec {
	return codec{
		read: func(at cursor) error {
			if at.shape != scalar {
				return at.unlike(oneOf(words))
			}
			if !slices.Contains(words, at.text) {
				return at.errorf("%w", Unknown(noun, at.text, words))
			}
			*word = at.text
			return nil
		},
		write: func() *node { return newScalar(*word) },
	}.writtenIf(*word != "")
}

func toggle(on *bool) codec {
	return codec{
		read: func(at cursor) error {
			switch strings.ToLower(at.text) {
			case "true", "yes", "on":
				*on = true
			case "false", "no", "off":
				*on = false
			default:
				return at.unlike("true or false")
			}
			return nil
		},
		write: func() *node { return newScalar(strconv.FormatBool(*on)) },
	}
}

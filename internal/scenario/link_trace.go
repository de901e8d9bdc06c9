package scenario

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/synclab-dev/synclab/internal/trace"
)

// traceSource is a file and how to read it, or else packed probes and their name.
type traceSource struct {
	path    string
	options trace.Options

	name, packed string
}

// replay reads a trace, and sets mean to that of its round trip, divided into parts.
func (t *table) replay(r *Replay, mean *time.Duration, parts time.Duration) codec {
	const longest = 50 * 365 * 24 * time.Hour
	var source traceSource
	var start time.Duration
	fields := record(
		// Its path, from the scenario's folder.
		field{"file", codec{read: func(at cursor) error {
			if source.path = cmp.Or(at.typed, at.text); at.shape != scalar || source.path == "" {
				return at.unlike("the path of a ping log or a table")
			}
			return nil
		}}},
		// A table's column of round trips, by name or by number from 1.
		field{"column", line(&source.options.Column, 200)},
		// A table's column of times, likewise.
		field{"time_column", line(&source.options.TimeColumn, 200)},
		// The time between probes, in place of the file's own.
		field{"interval", number(&source.options.Interval, times, 100*time.Microsecond, time.Hour)},
		// Where in the log time 0 falls. By default the seed draws it for each player.
		field{"start", number(&start, times, 0, longest)},
		// What output calls a log that is saved in the scenario.
		field{"name", line(&source.name, maxTitle)},
		// The log's times, packed, which a saved scenario has in place of `file`. They hold no addresses.
		field{"probes", codec{read: func(cursor) error { return nil }}}, // Read below, once the name is known.
	)
	return codec{
		read: func(at cursor) (err error) {
			if at.isNone() {
				*r = Replay{}
				return nil
			}
			spellOutReplay(at.node)
			if err := fields.read(at); err != nil {
				return err
			}
			recording, err := t.recording(at, source)
			if err != nil {
				return err
			}
			if recording.Mean > maxPing {
				return at.errorf("its mean round trip is %s, and a link's may be %s at most; check the column and its unit", timeText(recording.Mean), timeText(maxPing))
			}
			*r, *mean = Replay{recording, start, at.get("start") != nil}, (recording.Mean / parts).Truncate(time.Microsecond)
			return nil
		},
		write: r.node,
	}
}

func (r *Replay) node() *node {
	if r.Recording == nil {
		return newScalar("none")
	}
	n := &node{shape: mapping}
	n.put(newScalar("name"), newScalar(r.Name))
	if r.Cued {
		n.put(newScalar("start"), newScalar(timeText(r.Start)))
	}
	n.put(newScalar("probes"), &node{shape: scalar, recording: r.Recording})
	return n
}

// spellOutReplay turns `trace: FILE` into `trace: {file: FILE}`.
func spellOutReplay(n *node) {
	if n.shape == scalar && !n.isNone() {
		n.nestUnder("file")
	}
}

func (n *node) nestUnder(key string) {
	value := *n
	*n = node{shape: mapping, place: n.place}
	n.put(&node{shape: scalar, text: key, place: n.place}, &value)
}

func (t *table) recording(at cursor, source traceSource) (recording *trace.Recording, err error) {
	switch probes := at.get("probes"); {
	case source.path != "" && t.catalog.NoFiles:
		return nil, at.errorf("a scenario from another machine may not name a file")
	case source.path != "":
		source.path = t.pathOf(source.path)
	case probes == nil:
		return nil, at.errorf("a trace needs a file; write trace: player.log, or trace: {file: player.log}")
	case source.options != trace.Options{}:
		return nil, at.errorf("this trace has been read already; give column, time_column and interval together with file")
	case probes.recording != nil:
		return probes.recording, nil
	default:
		source.packed = t.packedProbes(probes.text)
	}
	if recording = t.loaded[source]; recording != nil {
		return recording, nil
	}
	if source.path == "" {
		recording, err = trace.Unpack(source.name, source.packed)
	} else {
		recording, err = trace.Load(source.path, source.options)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, at.errorf("%w; give the path of a ping log or a table", err)
	} else if err != nil {
		return nil, at.errorf("%w", err)
	}
	recording.Name = fitName(cmp.Or(source.name, recording.Name))
	if t.loaded == nil {
		t.loaded = map[traceSource]*trace.Recording{}
	}
	t.loaded[source] = recording
	return recording, nil
}

func (t *table) pathOf(file string) string {
	if filepath.IsAbs(file) || t.folder == "" {
		return file
	}
	return filepath.Join(t.folder, file)
}

// fitName makes a file's name one that a scenario can hold.
func fitName(name string) string {
	runes := []rune(strings.Map(func(r rune) rune {
		if unprintable(r) || r == '\ufffd' {
			return '?'
		}
		return r
	}, name))
	return cmp.Or(strings.TrimSpace(string(runes[:min(len(runes), maxTitle)])), "trace")
}

// admits checks a ping or a delay that is stated with a trace. It moves every round
// trip by the same time, so it must leave room for the quickest.
func (r *Replay) admits(mean *time.Duration, parts time.Duration) func(cursor) error {
	return func(at cursor) error {
		if r.Recording == nil {
			return nil
		}
		if least := ((r.Mean - r.Min) / parts).Truncate(2 * time.Microsecond); *mean < least {
			return at.errorf("%s is too low for %s, whose quickest replies would take less than no time; use %s or more, or leave it out",
				timeText(*mean), r.Name, timeText(least))
		}
		return nil
	}
}

func packRecordings(n *node) {
	if n.recording != nil {
		n.text = n.recording.Pack()
	}
	for _, child := range n.children {
		packRecordings(child)
	}
}

// setPackedAside replaces each long run of packed probes by its index in the list
// returned. They can be many times the size that the YAML parser is trusted with.
func setPackedAside(text []byte) (rest []byte, packed []string) {
	const long = 1000
	marker := []byte(trace.PackedPrefix)
	for {
		start := bytes.Index(text, marker)
		if start < 0 {
			return append(rest, text...), packed
		}
		end := len(text)
		if length := bytes.IndexAny(text[start:], " \t\r\n,}\"'"); length >= 0 {
			end = start + length
		}
		if end-start < long {
			rest = append(rest, text[:end]...)
		} else {
			rest = append(append(rest, text[:start]...), setAside+strconv.Itoa(len(packed))...)
			packed = append(packed, string(text[start:end]))
		}
		text = text[end:]
	}
}

const setAside = "set-aside-"

func (t *table) packedProbes(text string) string {
	if index, err := strconv.Atoi(strings.TrimPrefix(text, setAside)); err == nil && index >= 0 && index < len(t.packed) {
		return t.packed[index]
	}
	return text
}

// PackedTrace returns a value for a link's trace that holds the recording, and so names no file.
func PackedTrace(r *trace.Recording) string {
	return "{name: " + strconv.Quote(fitName(r.Name)) + ", probes: " + r.Pack() + "}"
}

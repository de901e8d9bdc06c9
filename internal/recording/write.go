package recording

import (
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"sort"
	"time"

	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/wholefile"
)

// A file is one line of text, which names the format, and a gzip stream of records,
// each after its length. The first holds every tape's header. Then comes each tape's
// first section, each tape's second and so on, so a file that is cut off loses
// the end of every match and not the whole of the last.
const (
	magic  = "synclab recording, format "
	format = 3
)

// File is the kind of file that holds tapes.
var File = wholefile.Kind{Name: "recording", Matches: func(file io.ReaderAt, _ int64) bool { return wholefile.Holds(file, 0, magic) }}

// Write writes whole tapes of one scenario.
func Write(w io.Writer, tapes []*Tape) error {
	if _, err := fmt.Fprintf(w, "%s%d\n", magic, format); err != nil {
		return err
	}
	packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // Frames are packed already, so trying harder gains little.
	var c coder
	var room budget
	// The writer keeps its first error, and Close returns it.
	endRecord := func() {
		_, _ = packed.Write(append(binary.AppendUvarint(nil, uint64(len(c.data))), c.data...))
		c.data = c.data[:0]
	}
	list(&c, &tapes, 1, mostTapes, func(tape **Tape) { c.header(*tape) })
	endRecord()
	for index, tape := range inFileOrder(tapes) {
		s := section{
			tape.Chunks[index],
			during(index, tape.Marks, func(m *Mark) time.Duration { return m.At }),
			during(index, tape.Events, func(r *measure.ConfirmedEvent) time.Duration { return r.At }),
			during(index, tape.Attacks, func(t *measure.Attack) time.Duration { return min(t.Pressed, tape.Length) }),
			during(index, tape.Work, func(w *match.Work) time.Duration { return w.At }),
			during(index, tape.Probes, func(p *Probe) time.Duration { return min(p.Sent, tape.Length) }),
			during(index, tape.Timers, func(r *TimerRun) time.Duration { return r.From }),
		}
		if err := room.spend(&s); err != nil {
			return err
		}
		if c.section(&s, &tape.Roster); len(c.data) > largestPart {
			return fmt.Errorf("a second of this recording takes over %d MB, which is the limit; lower frame_rate, or record fewer screens", largestPart>>20)
		}
		endRecord()
	}
	return packed.Close()
}

// inFileOrder yields the index of each chunk, with its tape.
func inFileOrder(tapes []*Tape) func(yield func(int, *Tape) bool) {
	return func(yield func(int, *Tape) bool) {
		for index, more := 0, true; more; index++ {
			more = false
			for _, tape := range tapes {
				if index > int(tape.FullLength/ChunkLength) {
					continue
				}
				if more = true; !yield(index, tape) {
					return
				}
			}
		}
	}
}

// during returns the items that fall within a chunk.
func during[Item Mark | measure.ConfirmedEvent | measure.Attack | match.Work | Probe | TimerRun](chunk int, items []Item, at func(*Item) time.Duration) []Item {
	from := func(chunk int) int {
		return sort.Search(len(items), func(i int) bool { return at(&items[i]) >= time.Duration(chunk)*ChunkLength })
	}
	return items[from(chunk):from(chunk+1)]
}

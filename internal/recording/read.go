package recording

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Limits on a file, so that a small one cannot unpack to fill the memory.
const (
	mostTapes   = 16
	largestPart = 64 << 20
	mostMemory  = 2 << 30
)

var (
	errDamaged  = errors.New("the recording is damaged; copy it again, or record it again")
	errTooLarge = errors.New("the recording unpacks to over 2 GB, which is the limit; record fewer models or a shorter match")
)

// budget is about how many bytes the sections so far take in memory.
type budget int64

func (b *budget) spend(s *section) error {
	const perChunk, perMark, perAttack, perSighting = 500, 80, 400, 40
	*b += budget(perChunk + len(s.packets) + perMark*(len(s.marks)+len(s.events)+len(s.work)+len(s.probes)+len(s.timers)) + perAttack*len(s.attacks))
	for i := range s.attacks {
		*b += budget(perSighting * len(s.attacks[i].Screens))
	}
	for _, track := range s.tracks {
		*b += budget(len(track))
	}
	if *b > mostMemory {
		return errTooLarge
	}
	return nil
}

// IsFile reports whether a file starts as a recording does. It does not read from a pipe.
func IsFile(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return File.Matches(file, 0)
}

// Read returns a file's tapes. If the file is cut off it returns as much as is
// there, in whole chunks, and whole is false.
func Read(r io.Reader) (tapes []*Tape, whole bool, err error) {
	return ReadWithin(r, mostMemory)
}

// ReadWithin is [Read] with a lower limit on the bytes that the tapes may take in memory.
func ReadWithin(r io.Reader, most int64) (tapes []*Tape, whole bool, err error) {
	tapes, err = readTapes(bufio.NewReader(r), budget(most))
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable || errors.Is(err, errTooLarge) || errors.As(err, new(formatError)) {
		return nil, false, err
	}
	cut := errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
	switch {
	case err != nil && !cut:
		return nil, false, errDamaged
	case len(tapes) == 0 || len(tapes[len(tapes)-1].Chunks) == 0:
		return nil, false, errors.New("the recording is cut off within its first second, so there is nothing to play")
	}
	for _, tape := range tapes {
		tape.Length = min(tape.FullLength, time.Duration(len(tape.Chunks))*ChunkLength-time.Microsecond)
	}
	return tapes, !cut, nil
}

type formatError struct{ error }

func readFormat(r *bufio.Reader) (version int, err error) {
	line, err := r.ReadSlice('\n')
	stated, ours := strings.CutPrefix(strings.TrimSuffix(string(line), "\n"), magic)
	switch version, _ = strconv.Atoi(stated); {
	case !ours:
		return 0, formatError{errors.New("not a recording; `synclab run SCENARIO --record FILE` writes one")}
	case err != nil:
		return 0, err
	case version > format:
		return 0, formatError{fmt.Errorf("this recording has format %d and this synclab reads up to format %d; use a newer synclab", version, format)}
	case version < 1:
		return 0, errDamaged
	}
	return version, nil
}

// readTapes returns what it has read so far along with any error.
func readTapes(r *bufio.Reader, most budget) (tapes []*Tape, err error) {
	version, err := readFormat(r)
	if err != nil {
		return nil, err
	}
	packed, err := gzip.NewReader(r)
	if err != nil {
		return nil, err
	}
	packed.Multistream(false)
	records := recordReader{stream: bufio.NewReader(packed), version: version}
	if err := records.next(func(c *coder) {
		list(c, &tapes, 1, mostTapes, func(tape **Tape) { *tape = new(Tape); c.header(*tape) })
	}); err != nil {
		return nil, err
	}
	for _, tape := range tapes {
		if len(tape.Presences) != len(tapes[0].Presences) || tape.Roster.Bodies() != tapes[0].Roster.Bodies() {
			return nil, errDamaged
		}
	}
	var room budget
	for _, tape := range inFileOrder(tapes) {
		var s section
		if err := records.next(func(c *coder) { c.section(&s, &tape.Roster) }); err != nil {
			return tapes, err
		}
		if !tape.check(&s.Chunk) {
			return nil, errDamaged
		}
		if err := room.spend(&s); err != nil {
			return nil, err
		} else if room > most {
			return nil, formatError{fmt.Errorf("the recording unpacks to over %d MB, which is the limit here; name it on the command line", most>>20)}
		}
		tape.Chunks, tape.Marks = append(tape.Chunks, s.Chunk), append(tape.Marks, s.marks...)
		tape.Events, tape.Attacks = append(tape.Events, s.events...), append(tape.Attacks, s.attacks...)
		tape.Work, tape.Probes, tape.Timers = append(tape.Work, s.work...), append(tape.Probes, s.probes...), append(tape.Timers, s.timers...)
	}
	// Only at its end does the stream check its sum.
	switch _, err := records.stream.ReadByte(); {
	case err == nil:
		return nil, errDamaged
	case !errors.Is(err, io.EOF):
		return tapes, err
	}
	return tapes, nil
}

// check unpacks a chunk once, so that playing it cannot fail.
func (t *Tape) check(c *Chunk) (valid bool) {
	var r rows
	for _, track := range c.tracks {
		if r = (rows{bodies: r.bodies[:0], attacks: r.attacks[:0]}); !r.replay(track, math.MaxInt64, t.Roster.Bodies()) {
			return false
		}
	}
	packets := coder{data: c.packets, reading: true}
	var sent []Packet
	packets.packets(&sent, len(t.Presences))
	t.Served = t.Served || slices.ContainsFunc(sent, Packet.Snapshot)
	return packets.spent()
}

type recordReader struct {
	stream  *bufio.Reader
	record  bytes.Buffer
	version int
}

func (r *recordReader) next(read func(*coder)) error {
	length, err := binary.ReadUvarint(r.stream)
	if err != nil {
		return err
	}
	if length > largestPart {
		return errDamaged
	}
	r.record.Reset()
	if _, err := io.CopyN(&r.record, r.stream, int64(length)); err != nil {
		return err
	}
	c := coder{data: r.record.Bytes(), reading: true, format1: r.version == 1, chartless: r.version < 3}
	if read(&c); !c.spent() {
		return errDamaged
	}
	return nil
}

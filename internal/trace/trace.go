// Package trace reads recordings of real links: the output of ping and fping, and
// tables of round trips. It also reads populations, which are tables of many players' links.
//
// It knows lines by their digits and punctuation, which are the same in every language
// and every code page. Only a byte-order mark is acted on; other bytes stay as they are.
package trace

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/synclab-dev/synclab/netsim"
)

const (
	maxFileSize = 256 << 20
	// maxProbes bounds memory, which a short file could otherwise fill by claiming a high count.
	maxProbes    = 5_000_000
	maxRoundTrip = time.Hour
	// usualInterval is that of every ping, unless it is told otherwise.
	usualInterval = time.Second
)

var errTooManyProbes = fmt.Errorf("holds over %d probes; cut it down to the part that matters", maxProbes)

// Options settle what a file leaves open. The zero value asks for it to be worked out.
type Options struct {
	// Column and TimeColumn are a table's, by name or by number from 1.
	Column, TimeColumn string
	// Interval replaces the spacing of the probes.
	Interval time.Duration
}

// Recording is what a file holds. It never changes.
type Recording struct {
	// Name is the file's, without its folder.
	Name   string
	Probes []netsim.Probe
	*netsim.Trace

	Received int
	// Min, Mean and Max are round trips, and Length is that of one lap.
	Min, Mean, Max, Length time.Duration
	// Source says how the file was read, and Doubts what had to be assumed. A packed recording has neither.
	Source string
	Doubts []string
	// IntervalGuessed says that neither the file nor the options gave the time between probes.
	IntervalGuessed bool
}

func (r *Recording) doubt(format string, args ...any) {
	r.Doubts = append(r.Doubts, fmt.Sprintf(format, args...))
}

func (r *Recording) guessInterval(why string, guess time.Duration, options Options) {
	if r.IntervalGuessed = options.Interval == 0; r.IntervalGuessed {
		r.doubt("%s, so the interval is a guess: probes are taken to be %g s apart; if not, give %s", why, guess.Round(time.Millisecond).Seconds(), intervalHint)
	}
}

// sameHost notes the first host of a file, and refuses a second.
func sameHost(first *string, host string) error {
	if *first = cmp.Or(*first, host); host != "" && host != *first {
		return fmt.Errorf("has pings to different hosts, %s and %s, and a trace is of one link; keep the lines of one", quote(*first), quote(host))
	}
	return nil
}

const intervalHint = "--trace-interval TIME, or interval: under trace"

// Load reads a file. Its errors start with the path.
func Load(path string, options Options) (*Recording, error) {
	data, err := readFile(path)
	var recording *Recording
	if err == nil {
		recording, err = Parse(filepath.Base(path), data, options)
	}
	return recording, inFile(path, err)
}

// inFile starts an error, if there is one, with its place.
func inFile(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if atLine, ok := errors.AsType[lineError](err); ok {
		return fmt.Errorf("%s:%d: %w", path, atLine.line, atLine.error)
	} else if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

type lineError struct {
	error
	line int
}

func readFile(path string) ([]byte, error) {
	tooLarge := errors.New("over 256 MB, which is too large for a trace; cut it down to the part that matters")
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxFileSize {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(data) > maxFileSize { // A pipe has no size to ask for.
		return nil, tooLarge
	}
	return data, err
}

// Parse reads a file's contents.
func Parse(name string, data []byte, options Options) (*Recording, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return nil, errors.New("not a text file; give the output of ping, or a table saved as CSV in UTF-8")
	}
	text := string(data)
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the file is empty; give the output of ping, or a table of round trips")
	}
	read, err := readPing(text, options)
	if errors.Is(err, errNotPing) {
		read, err = readTable(text, options)
	}
	if err != nil {
		return nil, err
	}
	for i := range read.Probes {
		read.Probes[i].Span = max(cmp.Or(options.Interval, read.Probes[i].Span).Round(time.Microsecond), time.Microsecond)
	}
	return read.complete(name)
}

// complete works out all that follows from the probes.
func (r *Recording) complete(name string) (_ *Recording, err error) {
	r.Name, r.Min = name, maxRoundTrip
	var microseconds int64
	for _, probe := range r.Probes {
		if r.Length += probe.Span; !probe.Lost {
			r.Received++
			r.Min, r.Max, microseconds = min(r.Min, probe.RoundTrip), max(r.Max, probe.RoundTrip), microseconds+probe.RoundTrip.Microseconds()
		}
	}
	if r.Received == 0 {
		return nil, fmt.Errorf("no replies (%d sent), so it holds no delay to replay; for a dead link, use a loss of 100%%", len(r.Probes))
	}
	if r.Max > maxRoundTrip {
		return nil, fmt.Errorf("has a round trip of %v, which no link has; check the column and its unit", r.Max)
	}
	r.Mean = time.Duration((microseconds+int64(r.Received/2))/int64(r.Received)) * time.Microsecond
	if r.Trace, err = netsim.NewTrace(r.Probes); err != nil {
		return nil, err
	}
	return r, nil
}

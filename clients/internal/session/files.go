package session

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/clients/internal/export"
	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/reports/curves"
)

// file is one that the user has given to the page.
type file struct {
	Name string
	Data []byte
}

// opened says what a file was. Value is a scenario's text, a recording's name, or a link that replays a log.
type opened struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
	// Note is what had to be assumed, or what was missing.
	Note string `json:"note"`
}

func (s *Session) openFile(f file) (out opened, err error) {
	switch {
	case recording.File.Matches(bytes.NewReader(f.Data), int64(len(f.Data))):
		out, err = s.openRecording(f)
	case slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(f.Name))):
		out.Kind = "scenario"
		out.Value, err = scenario.Decode(f.Data)
	default:
		out, err = openLog(f)
	}
	if err != nil {
		return out, fmt.Errorf("%s: %w", f.Name, err)
	}
	return out, nil
}

func (s *Session) openRecording(f file) (opened, error) {
	tapes, whole, err := recording.ReadWithin(bytes.NewReader(f.Data), largestRecording)
	if err != nil {
		return opened{}, err
	}
	for _, tape := range tapes {
		tape.UsePainter(s.catalog.Games)
	}
	s.opened = namedTapes{f.Name, tapes}
	out := opened{Kind: "recording", Value: f.Name}
	if !whole {
		out.Note = f.Name + " is cut off, and plays as far as it goes."
	}
	return out, nil
}

func openLog(f file) (opened, error) {
	// The probes go in the address, which browsers cut at about 2 MB.
	const mostProbes = 100_000
	log, err := trace.Parse(f.Name, f.Data, trace.Options{})
	if err != nil {
		return opened{}, err
	}
	if len(log.Probes) > mostProbes {
		return opened{}, fmt.Errorf("it has over %d probes, which is more than an address holds; give it to --link", mostProbes)
	}
	return opened{"log", "{trace: " + scenario.PackedTrace(log) + "}", strings.Join(log.Doubts, "\n")}, nil
}

// openSweep takes the files of a folder, by their paths within it.
func (s *Session) openSweep(files []file) (curves.Plot, error) {
	plot, err := curves.Read(func(name string) (io.ReadCloser, error) {
		if i := slices.IndexFunc(files, func(f file) bool { return f.Name == name }); i >= 0 {
			return io.NopCloser(bytes.NewReader(files[i].Data)), nil
		}
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}, s.catalog)
	if err != nil {
		return plot, fmt.Errorf("cannot open the folder: %w", err)
	}
	return plot, nil
}

type saveRequest struct {
	// Format is png or gif, and the rest are as the flags of `watch --export`.
	Format     string
	At, Until  remote.Millis
	Speed      float64
	Presenting bool
}

// save returns the bytes of a file, for the browser to download.
func (s *Session) save(r saveRequest) ([]byte, error) {
	options := scene.WatchOptions{At: new(r.At.Duration()), Until: r.Until.Duration(), Speed: r.Speed, Presenter: r.Presenting}
	if s.replay != nil {
		left, right := s.replay.Sides()
		options.Screens = []game.Seat{left, right}
	}
	encode, err := export.Encoder(s.ctx, s.tapes, "export."+cmp.Or(r.Format, "png"), options)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	err = encode(&data)
	return data.Bytes(), err
}

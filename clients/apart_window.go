package clients

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/synclab-dev/synclab/internal/recording"
)

// ServeWindow is one of the windows of [WatchApart], given its process's standard input and output.
func ServeWindow(ctx context.Context, input io.Reader, output io.Writer) error {
	decoder := gob.NewDecoder(input)
	var p posting
	if err := decoder.Decode(&p); err != nil {
		return fmt.Errorf("this command is only for `synclab watch --windows` to run: %w", err)
	}
	m, err := newMember(p, output)
	if err != nil {
		return err
	}
	ctx, orphaned := context.WithCancel(ctx)
	go func() {
		readCues(decoder, func(c cue) { offer(m.inbox, c) })
		orphaned()
	}()
	if err := CheckDisplay(); err != nil {
		return err
	}
	ebiten.SetWindowPosition(p.Place.Min.X, p.Place.Min.Y)
	return openWindow(ctx, m, p.Place.Size())
}

// member is a watcher that shares its playhead.
type member struct {
	watcher
	inbox  chan cue
	parent *gob.Encoder
	// newest is the time of the last cue, this window's or another's.
	newest time.Time
}

func newMember(p posting, parent io.Writer) (*member, error) {
	tapes, _, err := recording.Read(bytes.NewReader(p.Recording))
	if err != nil {
		return nil, err
	}
	s := newShow(tapes)
	s.venue, s.length, s.camera = apartByModel, p.Length, camera{}
	if p.ByScreen {
		s.venue, s.enlarged, s.focus.viewer = apartByScreen, true, p.Viewer
	}
	for _, shot := range p.Shots {
		s.camera.shots = append(s.camera.shots, box{vec{shot[0], shot[1]}, vec{shot[2], shot[3]}})
	}
	s.follow(p.Cue, time.Time{})
	return &member{watcher: watcher{show: s}, inbox: make(chan cue, 1), parent: gob.NewEncoder(parent)}, nil
}

func (m *member) update(now time.Time, in input) (quit bool) {
	if m.updated.IsZero() && m.parent.Encode(cue{}) != nil {
		return true
	}
	m.playUntil(now)
	select {
	case c := <-m.inbox:
		if c.AsOf.After(m.newest) {
			m.newest = c.AsOf
			m.follow(c, now)
		}
	default:
	}
	before, scrubbed := m.playhead, m.scrubbing
	if quit = m.obey(in); m.playhead != before || scrubbed || m.scrubbing {
		c := m.cueAsOf(now)
		// A hand on the timeline holds every window still.
		m.newest, c.Paused = c.AsOf, c.Paused || m.scrubbing
		quit = m.parent.Encode(c) != nil || quit
	}
	return quit
}

package clients

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/sim"
)

// Ebitengine opens one window in a process, so separate windows are child processes.
// Each reads its posting and then cues from its standard input, and writes the cues
// that its user gives to its standard output. It ends when its input does, so none
// outlives the parent, however that dies.

// posting is all that one window needs.
type posting struct {
	Recording []byte
	// With ByScreen the window has one pane, the Viewer's.
	ByScreen bool
	Viewer   sim.Seat
	Place    image.Rectangle
	// Length and Shots, which are the camera's, are the same in every window.
	Length time.Duration
	Shots  [][4]float64
	Cue    cue
}

// cue is the playhead as it stood at a time on the wall clock, so that each window can
// run on from it alone. The newest counts. A window sends a blank one as it opens.
type cue struct {
	AsOf                 time.Time
	At, LoopFrom, LoopTo time.Duration
	Speed                speed
	Paused, Looping      bool
}

func (p *playhead) cueAsOf(now time.Time) cue {
	// Without its monotonic reading, which means nothing to another process.
	return cue{now.Round(0), p.at, p.loopFrom, p.loopTo, p.speed, p.paused, p.looping}
}

func (p *playhead) follow(c cue, now time.Time) {
	p.at, p.loopFrom, p.loopTo, p.speed, p.paused, p.looping = c.At, c.LoopFrom, c.LoopTo, c.Speed, c.Paused, c.Looping
	p.advance(max(now.Sub(c.AsOf), 0))
}

// WatchApart is [Watch] in tiled windows on one playhead: one for each model or, with
// a lone model, one for each screen. It returns once one is closed and all have ended.
// The command that child returns must call [ServeWindow].
func WatchApart(ctx context.Context, tapes []*recording.Tape, options WatchOptions, child func(context.Context) *exec.Cmd) error {
	s, err := options.cue(tapes)
	if err != nil {
		return err
	}
	monitor, err := monitorSize()
	if err != nil {
		return err
	}
	postings, err := post(s, monitor)
	if err != nil {
		return err
	}

	open, closeAll := context.WithCancelCause(ctx)
	var windows sync.WaitGroup
	var inboxes []chan cue
	heard := make(chan cue)
	for _, p := range postings {
		inbox := make(chan cue, 1)
		inboxes = append(inboxes, inbox)
		windows.Go(func() { closeAll(runChild(open, child(open), p, inbox, heard)) })
	}
	relayCues(open, s.playhead, heard, inboxes)
	closeAll(nil)
	windows.Wait()
	// Ctrl-C reaches the children too, and one may die of it before it is noticed here.
	if err := context.Cause(open); ctx.Err() == nil && !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

func post(s *show, monitor image.Point) (postings []posting, err error) {
	common, venue := posting{ByScreen: len(s.tapes) == 1, Length: s.length, Cue: s.cueAsOf(time.Time{})}, apartByModel
	common.Cue.Paused = true
	for _, shot := range s.camera.shots {
		common.Shots = append(common.Shots, [4]float64{shot.low.x, shot.low.y, shot.high.x, shot.high.y})
	}
	viewers := []sim.Seat{sim.Nobody}
	if common.ByScreen {
		viewers, venue = everyViewer(len(s.cast.Players)), apartByScreen
	}
	for _, tape := range s.tapes {
		// Only whole tapes can be written, so a cut-off one passes for a shorter match.
		whole := *tape
		whole.FullLength, whole.Trouble = tape.Length, strings.TrimSpace(tape.Trouble+" "+s.warning())
		var file bytes.Buffer
		if err := recording.Write(&file, []*recording.Tape{&whole}); err != nil {
			return nil, err
		}
		for _, common.Viewer = range viewers {
			common.Recording = file.Bytes()
			postings = append(postings, common)
		}
	}
	for i, place := range tile(len(postings), monitor, venue.baseSize()) {
		postings[i].Place = place
	}
	return postings, nil
}

// tile shares a monitor among windows, in the grid that draws them largest.
func tile(count int, monitor image.Point, base vec) (places []image.Rectangle) {
	// Room for what a desktop adds: a panel at either edge, and each window's frame.
	const panel, titleBar, border = 36, 34, 6
	desktop := box{vec{border, panel + titleBar}, sizeOf(monitor).minus(vec{border, panel})}
	var best float64
	for columns := count; columns >= 1; columns-- {
		cell := func(i int) box { return desktop.cell(i, columns, rowsFor(count, columns), vec{border, titleBar}) }
		size := cell(0).size()
		if zoom := min(size.x/base.x, size.y/base.y); places == nil || zoom > best {
			best, places = zoom, nil
			for i := range count {
				place := cell(i)
				place = place.cutTop(size.x * base.y / base.x * 1.1)
				places = append(places, place.pixels())
			}
		}
	}
	return places
}

// relayCues starts the playhead once every window is open, and then passes each cue to all.
func relayCues(ctx context.Context, start playhead, heard <-chan cue, inboxes []chan cue) {
	var newest cue
	for unopened := len(inboxes); ; {
		select {
		case <-ctx.Done():
			return
		case c := <-heard:
			if c.AsOf.IsZero() {
				if unopened--; unopened == 0 && newest.AsOf.IsZero() {
					c = start.cueAsOf(time.Now())
				}
			}
			if c.AsOf.After(newest.AsOf) {
				newest = c
				for _, inbox := range inboxes {
					offer(inbox, c)
				}
			}
		}
	}
}

// offer replaces any cue that is waiting, so that a window which has stopped reading holds up no other.
func offer(inbox chan cue, c cue) {
	select {
	case <-inbox:
	default:
	}
	inbox <- c
}

// runChild returns once the window's process has ended. The context's end kills it.
func runChild(ctx context.Context, cmd *exec.Cmd, p posting, inbox <-chan cue, heard chan<- cue) error {
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot start a window: %w", err)
	}
	go func() {
		encoder := gob.NewEncoder(input)
		for err := encoder.Encode(p); err == nil; {
			select {
			case c := <-inbox:
				err = encoder.Encode(c)
			case <-ctx.Done():
				return
			}
		}
	}()
	readCues(gob.NewDecoder(output), func(c cue) {
		select {
		case heard <- c:
		case <-ctx.Done():
		}
	})
	_, _ = io.Copy(io.Discard, output) // In case a driver has printed something there.
	if err := cmd.Wait(); err != nil {
		reason, _, _ := strings.Cut(strings.TrimPrefix(complaint.String(), "synclab: "), "\n")
		return fmt.Errorf("a window ended with %w", errors.Join(err, errors.New(reason)))
	}
	return nil
}

// readCues returns when the other process has gone.
func readCues(decoder *gob.Decoder, take func(cue)) {
	for {
		var c cue
		if decoder.Decode(&c) != nil {
			return
		}
		take(c)
	}
}

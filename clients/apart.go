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
		viewers, venue = everyViewer(len(s.roster.Players)), apartByScreen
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

package window

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/game"
)

// Ebitengine opens one window in a process, so separate windows are child processes.
// Each reads its spec and then playhead states from its standard input, and writes the states
// that its user gives to its standard output. It ends when its input does, so none
// outlives the parent, however that dies.

// OpenSeparate shows a replay in tiled windows on one playhead: one for each model or, with
// a lone model, one for each screen. It returns once one is closed and all have ended.
// The command that child returns must call [Serve].
func OpenSeparate(ctx context.Context, replay *scene.Replay, child func(context.Context) *exec.Cmd) error {
	monitor, err := monitorSize()
	if err != nil {
		return err
	}
	specs, err := replay.Split(monitor)
	if err != nil {
		return err
	}

	open, closeAll := context.WithCancelCause(ctx)
	var windows sync.WaitGroup
	var inboxes []chan scene.PlayheadState
	heard := make(chan scene.PlayheadState)
	for _, p := range specs {
		inbox := make(chan scene.PlayheadState, 1)
		inboxes = append(inboxes, inbox)
		windows.Go(func() { closeAll(runChild(open, child(open), p, inbox, heard)) })
	}
	scene.RelayPlayhead(open, replay.State(time.Time{}), heard, inboxes)
	closeAll(nil)
	windows.Wait()
	// Ctrl-C reaches the children too, and one may die of it before it is noticed here.
	if err := context.Cause(open); ctx.Err() == nil && !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// runChild returns once the window's process has ended. The context's end kills it.
func runChild(ctx context.Context, cmd *exec.Cmd, p scene.WindowSpec, inbox <-chan scene.PlayheadState, heard chan<- scene.PlayheadState) error {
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
	readStates(gob.NewDecoder(output), func(c scene.PlayheadState) {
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

// Serve is one of the windows of [OpenSeparate], given its process's standard input and output.
func Serve(ctx context.Context, games []*game.Game, input io.Reader, output io.Writer) error {
	decoder := gob.NewDecoder(input)
	var p scene.WindowSpec
	if err := decoder.Decode(&p); err != nil {
		return fmt.Errorf("this command is only for `synclab watch --windows` to run: %w", err)
	}
	encoder := gob.NewEncoder(output)
	m, err := scene.NewSyncedWatcher(p, games, func(state scene.PlayheadState) error { return encoder.Encode(state) })
	if err != nil {
		return err
	}
	ctx, orphaned := context.WithCancel(ctx)
	go func() {
		readStates(decoder, func(c scene.PlayheadState) { scene.Offer(m.Inbox, c) })
		orphaned()
	}()
	return openAt(ctx, m, p.Place)
}

// readStates returns when the other process has gone.
func readStates(decoder *gob.Decoder, take func(scene.PlayheadState)) {
	for {
		var c scene.PlayheadState
		if decoder.Decode(&c) != nil {
			return
		}
		take(c)
	}
}

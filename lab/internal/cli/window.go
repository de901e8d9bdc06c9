//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/clients"
	"github.com/synclab-dev/synclab/internal/recording"
)

// untilInterrupted makes Ctrl-C close a window as its close button does.
func untilInterrupted(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return untilSignalled(cmd)
}

// parseSize returns the zero size for no text.
func parseSize(text string) (image.Point, error) {
	const leastWidth, leastHeight, mostWidth, mostHeight = 960, 540, 3840, 2160
	across, down, _ := strings.Cut(strings.ToLower(text), "x")
	width, _ := strconv.Atoi(across) // What is no number gives 0, which is out of range.
	height, _ := strconv.Atoi(down)
	if text != "" && (width < leastWidth || height < leastHeight || width > mostWidth || height > mostHeight) {
		return image.Point{}, fmt.Errorf("--size %s: write WIDTHxHEIGHT, from %dx%d to %dx%d", text, leastWidth, leastHeight, mostWidth, mostHeight)
	}
	return image.Pt(width, height), nil
}

const childWindow = "watch-window"

// childWindowCommand is what `watch --windows` runs for each of its windows.
func childWindowCommand() *cobra.Command {
	return &cobra.Command{Use: childWindow, Hidden: true, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
		ctx, stop := untilInterrupted(cmd)
		defer stop()
		return clients.ServePaintedWindow(ctx, catalog().Games, cmd.InOrStdin(), cmd.OutOrStdout())
	}}
}

func watchApart(ctx context.Context, tapes []*recording.Tape, options clients.WatchOptions) error {
	self, err := os.Executable()
	if err != nil {
		return failure{err}
	}
	err = clients.WatchApart(ctx, tapes, options, func(ctx context.Context) *exec.Cmd { return exec.CommandContext(ctx, self, childWindow) })
	if _, crashed := errors.AsType[*exec.ExitError](err); crashed {
		return failure{err}
	}
	return err
}

package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

// echoTime is how long a repeated signal counts as the same one. GNU timeout sends
// each twice: to the program, and then to its process group.
const echoTime = time.Second

// untilSignalled ends at one of the signals, and goes on catching them until echoTime after it is stopped.
func untilSignalled(cmd *cobra.Command, signals ...os.Signal) (context.Context, context.CancelFunc) {
	signalled, stopCatching := signal.NotifyContext(cmd.Context(), signals...)
	ctx, cancel := context.WithCancel(signalled)
	return ctx, func() {
		cancel()
		time.AfterFunc(echoTime, stopCatching)
	}
}

// interruptible ends at the first Ctrl-C, and leaves a later one to kill the program.
func interruptible(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	ctx, stop := untilSignalled(cmd, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

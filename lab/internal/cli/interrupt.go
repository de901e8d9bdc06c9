package cli

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

// echoTime is how long a repeated signal counts as the same one. GNU timeout sends
// each twice: to the program, and then to its process group.
const echoTime = time.Second

// untilSignalled ends at Ctrl-C, SIGTERM, a hangup or one of the others, and goes on catching
// them until echoTime after it is stopped.
func untilSignalled(cmd *cobra.Command, others ...os.Signal) (context.Context, context.CancelFunc) {
	signals := slices.Concat([]os.Signal{os.Interrupt, syscall.SIGTERM}, hangup(), others)
	signalled, stopCatching := signal.NotifyContext(cmd.Context(), signals...)
	ctx, cancel := context.WithCancel(signalled)
	return ctx, func() {
		cancel()
		time.AfterFunc(echoTime, stopCatching)
	}
}

// interruptible ends at the first Ctrl-C, and leaves a later one to kill the program.
func interruptible(cmd *cobra.Command, others ...os.Signal) (context.Context, context.CancelFunc) {
	ctx, stop := untilSignalled(cmd, others...)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// untilStopped returns a context that ends at a signal, or after the time given as --for.
func untilStopped(cmd *cobra.Command, given string) (context.Context, context.CancelFunc, error) {
	duration, err := timeFlag("for", given, time.Millisecond, 1000*time.Hour)
	if err != nil {
		return nil, nil, err
	}
	ctx, stop := interruptible(cmd, brokenPipe...)
	if duration > 0 {
		time.AfterFunc(duration, stop)
	}
	return ctx, stop, nil
}

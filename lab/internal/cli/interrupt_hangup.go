//go:build !js

package cli

import (
	"os"
	"os/signal"
	"syscall"
)

// hangup is the closing of the terminal. To catch it where it is ignored would undo nohup.
func hangup() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return nil
	}
	return []os.Signal{syscall.SIGHUP}
}

// brokenPipe would kill the program at its next line of output, once the reader has gone.
var brokenPipe = []os.Signal{syscall.SIGPIPE}

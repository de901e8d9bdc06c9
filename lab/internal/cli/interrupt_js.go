package cli

import "os"

// WebAssembly has neither signal.

func hangup() []os.Signal { return nil }

var brokenPipe []os.Signal

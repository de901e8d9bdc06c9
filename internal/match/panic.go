package match

import (
	"fmt"
	"path"
	"runtime"
	"strings"

	"github.com/synclab-dev/synclab/game"
)

const panicPrefix = "panic on "

// Panicked reports whether a failure is a panic.
func Panicked(failure string) bool { return strings.HasPrefix(failure, panicPrefix) }

// OnPanic is for defer. It stops a panic, and reports how to have it again. Where gives
// the node and the present tick, which is that of a panic outside a game's Step.
func OnPanic(seed uint64, where func() (node string, tick game.Tick), report func(failure string)) {
	cause := recover()
	if cause == nil {
		return
	}
	node, tick := where()
	if inStep, located := cause.(game.StepPanic); located {
		tick, cause = inStep.Tick, inStep.Cause
	}
	report(fmt.Sprintf("%s%s, with seed %d, in tick %d: %v%s", panicPrefix, node, seed, tick, cause, panicSite()))
}

// panicSite lists the first calls beneath the first panic on the stack.
func panicSite() string {
	const deepest, shown = 128, 3
	calls := make([]uintptr, deepest)
	frames := runtime.CallersFrames(calls[:runtime.Callers(0, calls)])
	var sites []string
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if frame.Function == "runtime.gopanic" {
			sites = nil
		} else if !strings.HasPrefix(frame.Function, "runtime.") && len(sites) < shown {
			sites = append(sites, fmt.Sprintf("%s (%s:%d)", path.Base(frame.Function), path.Base(frame.File), frame.Line))
		}
	}
	return "; at " + strings.Join(sites, ", from ")
}

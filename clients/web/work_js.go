package web

import (
	"bytes"
	"context"
	"encoding/json"
	"syscall/js"

	"github.com/synclab-dev/synclab/clients/internal/session"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// Work answers the page from within its worker.js, and never returns.
func Work(c scenario.Catalog) {
	host := js.Global().Get("synclab")
	var start exported
	err := json.Unmarshal([]byte(host.Get("start").String()), &start)
	if err == nil && len(start.Recording) > 0 {
		start.Tapes, _, err = recording.Read(bytes.NewReader(start.Recording))
	}
	if err != nil {
		panic(err)
	}
	for _, tape := range start.Tapes {
		tape.UsePainter(c.Games)
	}
	// A callback must not block, and a method may wait for other goroutines.
	requests := make(chan string, 1)
	methods := session.New(context.Background(), c, &start.Start).Methods()
	host.Call("ready", js.FuncOf(func(_ js.Value, args []js.Value) any {
		requests <- args[0].String()
		return nil
	}))
	for request := range requests {
		js.Global().Call("postMessage", string(methods.Answer([]byte(request))))
	}
}

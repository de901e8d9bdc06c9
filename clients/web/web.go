// Package web shows matches in a browser.
//
// The page keeps the controls and the playhead, and draws the display lists that an engine
// sends it. That engine is this program behind a WebSocket, or in an export the same code as
// WebAssembly in a Worker.
package web

import "github.com/synclab-dev/synclab/clients/internal/session"

// Start is what a page opens on.
type Start = session.Start

// exported is a Start as an export's start.bin has it.
type exported struct {
	Start
	Recording []byte
}

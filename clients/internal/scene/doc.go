// Package scene decides what to draw. It turns recordings, live matches and the
// user's input into display lists, and needs neither pixels nor a display.
package scene

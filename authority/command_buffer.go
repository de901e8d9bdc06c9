package authority

import (
	"cmp"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
)

const (
	// commandBufferSize bounds a player's waiting commands. The client sends the rest again.
	commandBufferSize = 256
	// A player may give floodBurst commands at once, and one for each floodInterval after that.
	floodBurst, floodInterval = 300, time.Second / 150
)

// commandBuffer hands out one player's commands once each, in the order pressed.
type commandBuffer struct {
	waiting []UserCommand
	// settled is the last command taken or given up. None before floor will still come.
	settled, floor game.Seq
	// spent is how much of the flood allowance is in use.
	spent time.Duration
}

func (b *commandBuffer) put(in *commandPacket, arrived game.Time) {
	b.floor = max(b.floor, in.floor)
	for i := range in.commands {
		if in.commands[i].Seq <= b.settled { // Most are repeats.
			continue
		}
		cmd := in.commands[i]
		at, known := slices.BinarySearchFunc(b.waiting, cmd.Seq, func(o UserCommand, seq game.Seq) int { return cmp.Compare(o.Seq, seq) })
		if !known && (len(b.waiting) < commandBufferSize || cmd.Seq == b.settled+1) {
			cmd.Arrived = arrived
			b.waiting = slices.Insert(b.waiting, at, cmd)
		}
	}
}

// next returns the command whose turn it is, or nil.
func (b *commandBuffer) next() *UserCommand {
	if len(b.waiting) == 0 {
		b.settled = max(b.settled, b.floor-1)
		return nil
	}
	first := &b.waiting[0]
	if b.settled = max(b.settled, min(b.floor, first.Seq)-1); first.Seq > b.settled+1 {
		return nil
	}
	return first
}

// take removes the next command, and reports whether it is one too many.
func (b *commandBuffer) take() (flooding bool) {
	b.settled++
	b.waiting = slices.Delete(b.waiting, 0, 1)
	if b.spent >= floodBurst*floodInterval {
		return true
	}
	b.spent += floodInterval
	return false
}

func (b *commandBuffer) rest(d time.Duration) { b.spent = max(b.spent-d, 0) }

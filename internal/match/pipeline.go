package match

import (
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// pipeline is the queues between a client and its socket, and its player's hands and eyes.
// The zero value holds nothing back.
type pipeline struct {
	// buffered is how many frames a packet waits at a host that polls.
	buffered game.Tick
	// hand is the time from a press to the client, and eye from a frame's start to the player.
	hand, eye time.Duration

	inbox []bufferedPacket
	input []heldPress
	// rendered are the frames on their way to the eye, oldest first.
	rendered, spare []game.View
}

type bufferedPacket struct {
	event
	frame game.Tick
}

type heldPress struct {
	game.Command
	due time.Duration
}

func (p *player) buildPipeline(s *scenario.Scenario) {
	p.hand = (s.Players[p.seat].LocalLatency / 2).Truncate(time.Microsecond)
	if stages := s.Pipeline; stages != nil {
		p.polls, p.buffered, p.sendDelay = true, stages.Buffer+stages.Apply, stages.Display.Of(p.frameRate)
	}
	p.eye = p.hand + p.sendDelay
}

// buffer keeps a packet for a later frame.
func (p *player) buffer(e event) {
	if len(p.inbox) < socketBuffer {
		p.inbox = append(p.inbox, bufferedPacket{e, p.frames + 1 + p.buffered})
	} else {
		p.match.buffers.release(e.index)
	}
}

// poll starts a frame: the client gets the presses and then the packets that are due, as after a freeze.
func (p *player) poll() {
	p.sample()
	due := 0
	for ; due < len(p.inbox) && (p.inbox[due].frame <= p.frames || !p.polls); due++ {
		p.arrive(p.inbox[due].event)
	}
	p.inbox = slices.Delete(p.inbox, 0, due)
}

func (p *player) hold(command game.Command) {
	due := p.match.now + p.hand
	if p.input = append(p.input, heldPress{command, due}); !p.polls {
		p.match.queue.Push(due, event{kind: handed, seat: int8(p.seat)})
	}
}

func (p *player) sample() {
	due := 0
	for ; due < len(p.input) && (p.input[due].due <= p.match.now || p.left); due++ {
		p.give(p.input[due].Command)
	}
	p.input = slices.Delete(p.input, 0, due)
}

// render draws a frame that the player sees later.
func (p *player) render() {
	var view game.View
	if last := len(p.spare) - 1; last >= 0 {
		view, p.spare = p.spare[last], p.spare[:last]
	}
	p.rendered = append(p.rendered, view)
	p.client.View(p.local(), &p.rendered[len(p.rendered)-1])
	p.match.queue.Push(p.match.now+p.eye, event{kind: displayed, seat: int8(p.seat)})
}

func (p *player) display() {
	p.spare, p.view = append(p.spare, p.view), p.rendered[0]
	p.view.Gauges.HubClock = p.view.Gauges.HubClock.Add(p.eye) // A slow display is no error of the clock.
	if p.rendered = slices.Delete(p.rendered, 0, 1); !p.left {
		p.show()
	}
}

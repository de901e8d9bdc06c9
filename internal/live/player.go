package live

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/match"
	"github.com/synclab-dev/synclab/netcode"
)

// entryLimit is how long a newcomer waits for a world, once a silent peer would have timed out.
const entryLimit = 20 * time.Second

// player is a client's loop: packets, presses and frames, on one goroutine.
type player struct {
	*Session
	client     netcode.Client
	controller *match.Controller
	show       func(*Frame)
	inbox      chan arrival
	rosters    chan roster

	// Every time below counts from origin, as the client's own clock does.
	origin             time.Time
	heardAt, nextFrame time.Duration
	// entered is set from the first frame that showed this player, at enteredAt.
	entered   bool
	enteredAt time.Duration

	frame    Frame
	newest   serial
	received int
	scratch  []game.Command
}

type arrival struct {
	number serial
	packet []byte
}

func (p *player) elapsed() time.Duration { return time.Since(p.origin).Truncate(time.Microsecond) }

func (p *player) now() netcode.Local { return netcode.Local(0).Add(p.elapsed()) }

func (p *player) run(ctx context.Context, failed <-chan error) (err error) {
	where := func() (string, game.Tick) {
		return p.frame.Names[p.Seat], p.Scenario.TickRate.TickAt(p.frame.View.Time)
	}
	defer match.OnPanic(p.Seed, where, func(failure string) { err = errors.New(failure) })
	alarm := time.NewTimer(0)
	for {
		select {
		case <-ctx.Done():
			return nil
		case err := <-failed:
			return err
		case news := <-p.rosters:
			p.frame.Names = news.Names
		case command := <-p.presses:
			p.press(command)
		case in := <-p.inbox:
			p.receive(in)
		case <-alarm.C:
		}
		for range len(p.inbox) {
			p.receive(<-p.inbox)
		}
		// A frame shows the ticks that are due, and what it prompts is then acted on.
		if p.elapsed() >= p.nextFrame {
			p.client.Advance(p.now(), p)
			p.draw()
		}
		if limit := entryLimit + p.Scenario.Netcode.Get(netcode.Timeout).Time; !p.entered && p.elapsed() > limit {
			return fmt.Errorf("not in the game after %v; the peers that held its world may have left, so join again to start a new match", limit)
		}
		next := p.followScript(p.nextFrame)
		alarm.Reset(min(next, p.client.Advance(p.now(), p).Sub(0)) - p.elapsed())
	}
}

func (p *player) receive(in arrival) {
	if p.received++; p.received == 1 {
		p.newest = in.number - 1
	}
	if ahead := int16(in.number - p.newest); ahead > 0 {
		p.newest, p.frame.Sent = in.number, p.frame.Sent+int(ahead)
	}
	p.heardAt = p.elapsed()
	p.client.Receive(p.now(), netcode.Hub, in.packet, p)
}

func (p *player) draw() {
	f, rate := &p.frame, p.Scenario.FrameRateOf(p.Seat)
	f.At = p.elapsed()
	f.Silence, f.Missing = f.At-p.heardAt, max(f.Sent-p.received, 0)
	p.nextFrame = rate.Span(rate.Ticks(f.At + time.Microsecond))
	p.client.View(netcode.Local(0).Add(f.At), &f.View)
	if !p.entered && f.View.Ready && f.View.Bodies[p.Seat].Present {
		p.entered, p.enteredAt = true, f.At
	}
	p.show(f)
	if p.entered && p.controller != nil {
		p.scratch = p.controller.Frame(f.At-p.enteredAt, &f.View, p.scratch[:0])
		for _, command := range p.scratch {
			p.press(command)
		}
	}
}

// followScript makes the presses that are due, and returns the time of the next if that is before latest.
func (p *player) followScript(latest time.Duration) time.Duration {
	for p.entered && p.controller != nil {
		at, more := p.controller.Next()
		if !more {
			break
		}
		if at += p.enteredAt; at > p.elapsed() {
			return min(at, latest)
		}
		if command, made := p.controller.Press(&p.frame.View); made {
			p.press(command)
		}
	}
	return latest
}

func (p *player) press(command game.Command) {
	if p.entered {
		p.acted++
		command.Seq = p.acted
		p.client.Command(p.now(), command, p)
	}
}

// Send implements netcode.Output.
func (p *player) Send(_ game.Seat, packet []byte, _ netcode.PacketInfo) { p.pipe.send(packet) }

// Confirm implements netcode.Output. A relay cannot say how far a seat's numbers have got, but a peer's world can.
func (p *player) Confirm(final netcode.ConfirmedTick) {
	p.acted = max(p.acted, final.World.Players[p.Seat].Acted)
}

// Desync implements netcode.Output.
func (p *player) Desync(d netcode.Desync) {
	if names := p.frame.Names; p.frame.Desync == nil {
		p.frame.Desync = &DesyncError{d.Tick, [2]string{names[d.Seats[0]], names[d.Seats[1]]}, d.Field}
	}
}

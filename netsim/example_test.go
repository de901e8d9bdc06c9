package netsim_test

import (
	"fmt"
	"time"

	"github.com/synclab-dev/synclab/netsim"
)

// Send six packets 10 ms apart over a bad link, and receive them as they arrive.
func Example() {
	link := netsim.NewLink(netsim.Conditions{
		Delay:  50 * time.Millisecond,
		Jitter: 15 * time.Millisecond,
		Loss:   20 * netsim.Percent,
	}, 1)
	var inFlight netsim.Queue[int]
	for number := range 6 {
		delivery := link.Send(netsim.Packet{Sent: time.Duration(number) * 10 * time.Millisecond})
		if !delivery.Lost {
			inFlight.Push(delivery.Arrival, number)
		}
	}
	for now, number, ok := inFlight.Pop(); ok; now, number, ok = inFlight.Pop() {
		fmt.Println("packet", number, "at", now)
	}
	// Output:
	// packet 1 at 53.511ms
	// packet 2 at 54.048ms
	// packet 0 at 59.096ms
	// packet 4 at 78.428ms
	// packet 5 at 96.602ms
}

// Replay three pings, a second apart, and echo a packet through each.
func ExampleTrace() {
	trace, err := netsim.NewTrace([]netsim.Probe{
		{Span: time.Second, RoundTrip: 40 * time.Millisecond},
		{Span: time.Second, Lost: true},
		{Span: time.Second, RoundTrip: 60 * time.Millisecond},
	})
	if err != nil {
		panic(err)
	}
	outward, back := trace.Replay(0)
	up := netsim.NewLink(netsim.Conditions{Replay: outward}, 1)
	down := netsim.NewLink(netsim.Conditions{Replay: back}, 2)
	for sent := 500 * time.Millisecond; sent < 3*time.Second; sent += time.Second {
		question := up.Send(netsim.Packet{Sent: sent})
		answer := down.Send(netsim.Packet{Sent: question.Arrival})
		if question.Lost || answer.Lost {
			fmt.Println("lost")
		} else {
			fmt.Println(answer.Arrival - sent)
		}
	}
	// Output:
	// 40ms
	// lost
	// 60ms
}

package proxy

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synclab-dev/synclab/netsim"
)

func delayed(l *lane, delay time.Duration, send func([]byte) error) *way {
	return l.open(netsim.NewLink(netsim.Conditions{Delay: delay}, 1), time.Now(), send)
}

func TestALaneShedsWhatItCannotSendInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const packets, delay, maxLate = 250, 40 * ms, 20 * ms
		l := newLane(maxLate)
		go l.run(t.Context())
		var delays []time.Duration
		// Packets come twice as fast as they can be sent. Each holds the millisecond at which it came.
		w := delayed(l, delay, func(payload []byte) error {
			delays = append(delays, l.now()-time.Duration(payload[0])*ms)
			time.Sleep(2 * ms)
			return nil
		})
		for i := range packets {
			l.enter(w, []byte{byte(i)}, time.Now())
			time.Sleep(ms)
		}
		time.Sleep(time.Second)
		c := l.counted()
		if slices.Min(delays) != delay || slices.Max(delays) != delay+maxLate {
			t.Errorf("delays ran from %v to %v", slices.Min(delays), slices.Max(delays))
		}
		if c.Delivered != int64(len(delays)) || c.Delivered < packets/2 || c.Late != packets-c.Delivered || c.Dropped != c.Late || l.holds(w) {
			t.Errorf("%d were sent, and it counted %+v", len(delays), c)
		}
	})
}

func TestTimeInTheKernelIsPartOfTheDelay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLane(20 * ms)
		go l.run(t.Context())
		left := make(chan time.Time, 2)
		w := delayed(l, 40*ms, func([]byte) error { left <- time.Now(); return nil })
		time.Sleep(time.Second)
		read := time.Now()
		if !l.enter(w, nil, read.Add(-61*ms)) || l.enter(w, nil, read.Add(-30*ms)) {
			t.Error("only the first is too late")
		}
		held := (<-left).Sub(read)
		synctest.Wait()
		if c := l.counted(); held != 10*ms || c.Delivered != 1 || c.Delay != 40*ms || c.Late != 1 {
			t.Errorf("it held a packet for %v, and counted %+v", held, c)
		}
	})
}

func TestARefusedPacketIsNotDelivered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLane(20 * ms)
		go l.run(t.Context())
		l.enter(delayed(l, 0, func([]byte) error { return errors.New("no route") }), nil, time.Now())
		synctest.Wait()
		if c := l.counted(); c.Delivered != 0 || c.Dropped != 1 || c.Late != 0 {
			t.Errorf("counted %+v", c)
		}
	})
}

func TestHeldBytesAreBoundedForEachClientAndForAll(t *testing.T) {
	const each, perClient, inAll = 100, 64, 512
	l, payload := newLane(time.Hour), make([]byte, 1<<16-bookkeeping)
	for clients := int64(1); clients <= 10; clients++ {
		w := delayed(l, time.Hour, nil)
		for range each {
			l.enter(w, payload, time.Now())
		}
		if c := l.counted(); c.Sent-c.Dropped != min(clients*perClient, inAll) {
			t.Fatalf("with %d clients it counted %+v", clients, c)
		}
	}
}

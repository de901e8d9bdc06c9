package proxy

import (
	"bytes"
	"context"
	"sync"
	"time"

	"github.com/synclab-dev/synclab/netsim"
	"github.com/synclab-dev/synclab/netsim/realtime"
)

const (
	// laneBytes bounds the proxy's memory, and wayBytes keeps one client from taking all of it.
	laneBytes, wayBytes = 32 << 20, 4 << 20
	// bookkeeping is charged to each packet, so that empty ones cannot pile up without end.
	bookkeeping = 128
)

// Counts are the packets of one direction.
type Counts struct {
	realtime.Counts
	// Late are those of Dropped that could not be sent within [Proxy.MaxLate] of their time.
	Late int64
	// KernelDropped were never read, so they are not among Sent. It is 0 unless [KernelTellsDrops].
	KernelDropped int64
}

// way is one direction of one client. Its lane's mutex guards it.
type way struct {
	link *netsim.Link
	send func(payload []byte) error
	// origin is the link's time 0, and latest is the last time that the link was asked about.
	origin, latest time.Duration
	weight         int
	closed         bool
}

type packet struct {
	way     *way
	payload []byte
	came    time.Duration
}

func weigh(payload []byte) int { return len(payload) + bookkeeping }

// lane holds the packets that are going one way, for all clients. With one queue and one
// sender, the bounds on memory and lateness hold however many clients there are.
type lane struct {
	// Times count from origin.
	origin  time.Time
	maxLate time.Duration
	// sooner is signalled when a packet goes to the head of the queue.
	sooner chan struct{}

	mutex    sync.Mutex
	crossing netsim.Queue[packet]
	weight   int
	counts   Counts
}

func newLane(maxLate time.Duration) *lane {
	return &lane{origin: time.Now(), maxLate: maxLate, sooner: make(chan struct{}, 1)}
}

func (l *lane) now() time.Duration { return time.Since(l.origin) }

// open starts a link at the time that its first packet came.
func (l *lane) open(link *netsim.Link, came time.Time, send func([]byte) error) *way {
	origin := came.Sub(l.origin)
	return &way{link: link, send: send, origin: origin, latest: origin}
}

// enter counts a packet's delay from when it came, which may be long before it was read.
// It reports whether the packet is already too late.
func (l *lane) enter(w *way, payload []byte, came time.Time) (late bool) {
	now := l.now()
	l.mutex.Lock()
	defer l.mutex.Unlock()
	w.latest = max(w.latest, came.Sub(l.origin))
	delivery := w.link.Send(netsim.Packet{Sent: w.latest - w.origin, Size: len(payload)})
	l.counts.Sent++
	if delivery.Lost {
		l.counts.Lost++
		return false
	}
	l.hold(w, payload, w.origin+delivery.Arrival, now)
	if delivery.Duplicated {
		l.counts.Duplicated++
		l.hold(w, payload, w.origin+delivery.CopyArrival, now)
	}
	return l.isLate(w.origin+delivery.Arrival, now)
}

func (l *lane) hold(w *way, payload []byte, due, now time.Duration) {
	if l.shed(due, now) {
		return
	}
	weight := weigh(payload)
	if l.weight+weight > laneBytes || w.weight+weight > wayBytes {
		l.counts.Dropped++
		return
	}
	if head, ok := l.crossing.Next(); !ok || due < head {
		select {
		case l.sooner <- struct{}{}:
		default:
		}
	}
	l.weight, w.weight = l.weight+weight, w.weight+weight
	l.crossing.Push(due, packet{w, bytes.Clone(payload), w.latest})
}

func (l *lane) isLate(due, now time.Duration) bool { return now-due > l.maxLate }

// shed drops a packet that is too late. To send it would make those behind it later still.
func (l *lane) shed(due, now time.Duration) bool {
	if !l.isLate(due, now) {
		return false
	}
	l.counts.Dropped++
	l.counts.Late++
	return true
}

// run sends each packet at its time, until the context ends.
func (l *lane) run(ctx context.Context) {
	alarm := time.NewTimer(0)
	for ctx.Err() == nil {
		p, wait := l.next()
		if wait <= 0 {
			left := l.now()
			l.settle(p, left, p.way.send(p.payload))
			continue
		}
		alarm.Reset(wait)
		select {
		case <-alarm.C:
		case <-l.sooner:
		case <-ctx.Done():
		}
	}
}

// next returns a packet to send and settle, or else how long to wait.
func (l *lane) next() (p packet, wait time.Duration) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for {
		due, ok := l.crossing.Next()
		now := l.now()
		if !ok {
			return packet{}, time.Hour
		} else if due > now {
			return packet{}, due - now
		}
		if _, p, _ = l.crossing.Pop(); !p.way.closed && !l.shed(due, now) {
			return p, 0
		}
		l.release(p)
	}
}

func (l *lane) release(p packet) {
	l.weight -= weigh(p.payload)
	p.way.weight -= weigh(p.payload)
}

func (l *lane) settle(p packet, left time.Duration, err error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.release(p); err != nil {
		l.counts.Dropped++
		return
	}
	l.counts.Delivered++
	l.counts.Bytes += int64(len(p.payload))
	l.counts.Delay += left - p.came
}

func (l *lane) holds(w *way) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return w.weight > 0
}

// close leaves a way's packets unfinished.
func (l *lane) close(w *way) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	w.closed = true
}

func (l *lane) addKernelDrops(count int64) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.counts.KernelDropped += count
}

func (l *lane) counted() Counts {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.counts
}

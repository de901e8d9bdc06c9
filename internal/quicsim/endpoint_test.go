package quicsim

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const ms = time.Millisecond

// path joins a sender and a receiver, with a round trip of 100 ms, and runs a millisecond at a time.
type path struct {
	now      time.Duration
	ends     [2]*Endpoint
	arriving [2]map[time.Duration][]Packet
	// fate returns a packet's delay, or Never.
	fate func(from int, p Packet) time.Duration
	// sentAt has when the sender's ack-eliciting packets left.
	sentAt []time.Duration
}

func newPath(congestion bool) *path {
	return &path{
		ends: [2]*Endpoint{NewEndpoint(congestion), NewEndpoint(congestion)}, arriving: [2]map[time.Duration][]Packet{{}, {}},
		fate: clean,
	}
}

func clean(int, Packet) time.Duration { return 50 * ms }
func dead(int, Packet) time.Duration  { return Never }

// loses drops the sender's next packets.
func (p *path) loses(count int) {
	p.fate = func(from int, _ Packet) time.Duration {
		if from == 0 && count > 0 {
			count--
			return Never
		}
		return 50 * ms
	}
}

func (p *path) run(length time.Duration, each func()) {
	for end := p.now + length; p.now < end; p.now += ms {
		for i, e := range p.ends {
			for _, packet := range p.arriving[i][p.now] {
				e.Receive(p.now, packet)
			}
			delete(p.arriving[i], p.now)
		}
		each()
		for i, e := range p.ends {
			for packet, more := e.Poll(p.now); more; packet, more = e.Poll(p.now) {
				if packet.Size > PacketSize {
					panic("a packet is too large")
				}
				if i == 0 && packet.ackEliciting {
					p.sentAt = append(p.sentAt, p.now)
				}
				if delay := p.fate(i, packet); delay != Never {
					p.arriving[1-i][p.now+delay] = append(p.arriving[1-i][p.now+delay], packet)
				}
			}
			if e.Deadline() <= p.now {
				panic("a deadline has passed with nothing to do")
			}
		}
	}
}

// messages writes 20 bytes every 10 ms, and returns how long each took to be read.
func (p *path) messages(count int, length time.Duration) (took []time.Duration) {
	start := p.now
	p.run(length, func() {
		if since := p.now - start; since%(10*ms) == 0 && int(since/(10*ms)) < count {
			p.ends[0].Write(20)
		}
		for p.ends[1].Read(20) {
			took = append(took, p.now-start-time.Duration(len(took))*10*ms)
		}
	})
	return took
}

func TestALossHoldsBackAllThatFollowsForARoundTrip(t *testing.T) {
	p := newPath(false)
	p.messages(100, 2*time.Second)
	p.loses(1)
	// The second packet opens a gap and is acknowledged at once, at 110 ms. By 9/8 of a round trip the first is lost.
	want := []time.Duration{163, 153, 143, 133, 123, 113, 103, 93, 83, 73, 63, 53, 50, 50}
	for i := range want {
		want[i] *= ms
	}
	if got := p.messages(len(want), time.Second); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestALostTailIsProbedForWithDoublingTimeouts(t *testing.T) {
	p := newPath(false)
	p.messages(200, 3*time.Second)
	p.sentAt = nil
	p.loses(5)
	took := p.messages(1, 2*time.Second)
	// A timeout is the round trip, a granule for its variation, and the longest that an acknowledgement waits.
	want := []time.Duration{0, 126, 126, 3 * 126, 3 * 126, 7 * 126, 7 * 126}
	for i := range want {
		want[i] = 3*time.Second + want[i]*ms
	}
	if !slices.Equal(p.sentAt, want) || !slices.Equal(took, []time.Duration{(7*126 + 50) * ms}) {
		t.Errorf("sent at %v, want %v; read after %v", p.sentAt, want, took)
	}
}

func TestAStreamComesWholeThroughLossAndReordering(t *testing.T) {
	for seed := range uint64(20) {
		p, luck := newPath(seed%2 == 0), rand.New(rand.NewPCG(seed, 0))
		p.fate = func(int, Packet) time.Duration {
			if luck.IntN(100) < 25 {
				return Never
			}
			return time.Duration(1+luck.IntN(100)) * ms
		}
		var written [2]int
		p.run(2*time.Second, func() {
			if from, size := luck.IntN(40), 1+luck.IntN(1100); from < 2 && p.ends[from].Write(size) {
				written[from] += size
			}
		})
		p.run(40*time.Second, func() {})
		for from, size := range written {
			if e := p.ends[1-from]; size < 10_000 || !e.Read(size) || e.Read(1) {
				t.Errorf("seed %d: wrote %d bytes, and %v came", seed, size, e.in.received)
			}
		}
	}
}

func TestALongOutageTakesBoundedMemoryAndIsRecoveredFrom(t *testing.T) {
	for _, congestion := range []bool{false, true} {
		p, taken := newPath(congestion), 0
		p.fate = dead
		p.run(2*time.Minute, func() {
			if p.ends[0].Write(5) {
				taken += 5
			}
		})
		if e := p.ends[0]; taken != StreamBuffer/5*5 || len(e.recovery.sent)+len(e.out.lost) > maxTracked+2 {
			t.Errorf("it took %d bytes, and tracks %d packets", taken, len(e.recovery.sent))
		}
		p.fate = clean
		if p.run(maxProbeTimeout+5*time.Second, func() {}); !p.ends[1].Read(taken) {
			t.Errorf("of %d bytes, %v came", taken, p.ends[1].in.received)
		}
	}
}

func TestAReaderThatStopsHoldsTheWriterBack(t *testing.T) {
	p, taken, read := newPath(true), 0, 0
	p.run(5*time.Second, func() {
		if p.ends[0].Write(1000) {
			taken++
		}
	})
	p.run(20*time.Second, func() {
		for p.ends[1].Read(1000) {
			read++
		}
	})
	if taken*1000 < StreamBuffer || taken*1000 > 2*StreamBuffer || read != taken {
		t.Errorf("%d kB were taken, and %d read", taken, read)
	}
}

func TestTheWindowAndThePacerLimitABurst(t *testing.T) {
	p := newPath(true)
	for range 100 {
		p.ends[0].QueueDatagram(PacketSize - packetOverhead - 1)
	}
	p.run(100*ms, func() {})
	// Ten go at once, and the rest at twice the window for each 100 ms.
	if len(p.sentAt) != 32 || p.sentAt[9] != 0 || p.sentAt[10] != 2*ms || p.sentAt[31] != 35*ms {
		t.Errorf("sent at %v", p.sentAt)
	}
}

func TestLossCutsTheWindowOnceARoundUnlessItWasSpurious(t *testing.T) {
	p := newPath(true)
	w := &p.ends[0].recovery.window
	p.messages(20, time.Second)
	p.fate = func(from int, _ Packet) time.Duration {
		if from == 0 && p.now == time.Second {
			return 150 * ms
		}
		return 50 * ms
	}
	if p.messages(20, 150*ms); w.size != initialWindow*7/10 {
		t.Errorf("a packet is overdue, and the window is %d", w.size)
	}
	if p.messages(20, time.Second); w.size != initialWindow || !p.ends[0].recovery.reorders {
		t.Errorf("it has turned up, and the window is %d", w.size)
	}
	p.loses(3)
	if p.messages(20, time.Second); w.size != initialWindow*7/10 {
		t.Errorf("after three losses in a row the window is %d", w.size)
	}
	for range 10 {
		p.loses(1)
		p.messages(20, time.Second)
	}
	if w.size != minWindow {
		t.Errorf("after ten more the window is %d", w.size)
	}
}

func TestSpansAreASet(t *testing.T) {
	luck := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		var set spans
		var want [70]bool
		for range 12 {
			from := luck.Int64N(60)
			added := span{from, from + 1 + luck.Int64N(6)}
			for set.add(added); from < added.to; from++ {
				want[from] = true
			}
		}
		for n, member := range want {
			if set.has(int64(n)) != member {
				t.Fatalf("%v is wrong about %d", set, n)
			}
		}
		if got := set.prefix(); int(got) != slices.Index(want[:], false) {
			t.Fatalf("%v has a prefix of %d", set, got)
		}
	}
}

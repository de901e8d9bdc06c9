package live

import (
	"bytes"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/quicsim"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netcode/wire"
	"github.com/synclab-dev/synclab/netsim"
	"github.com/synclab-dev/synclab/netsim/realtime"
)

// persist repeats something until the server has dropped so many more of a kind. A real socket may lose any one try.
func (r *rig) persist(kind Drop, more int64, try func()) {
	r.t.Helper()
	goal := r.drops.read()[kind] + more
	eventually(r.t, "the server counts "+kind.String(), func() bool {
		try()
		return r.drops.read()[kind] >= goal
	})
}

func (v *visitor) sendRaw(datagram []byte) {
	v.t.Helper()
	if err := v.conn.SendDatagram(datagram); err != nil {
		v.t.Fatal(err)
	}
}

func TestJunkOnRealLoopbackIsCountedWhileTheMatchGoesOn(t *testing.T) {
	t.Parallel()
	r := serve(t, onLoopback, authority.Model(), threeSeats)
	ada, rogue, stranger := r.join("Ada"), r.seat("Rogue"), r.newSocket(0)
	for _, first := range []byte{0x00, 0x40, 0xc0} { // No QUIC, a short header and a long one.
		for _, size := range []int{1, 1200, 9000} {
			r.persist(Garbage, 1, func() {
				if _, err := stranger.WriteTo(bytes.Repeat([]byte{first}, size), r.socket.LocalAddr()); err != nil {
					t.Fatal(err)
				}
			})
		}
	}
	probe := []byte{0, 0, byte(wire.Probe), 0}
	r.persist(Garbage, 5, func() { rogue.sendRaw([]byte{0xff}) })
	r.persist(Garbage, 5, func() { rogue.sendRaw(nil) })
	r.persist(Oversized, 5, func() { rogue.sendRaw(append(probe, make([]byte, netcode.MaxPacket)...)) })
	r.persist(Flood, 1000, func() {
		for range 500 {
			rogue.sendRaw(probe)
		}
	})
	ada.socket.Set(netsim.Conditions{Duplicate: 100 * netsim.Percent}, netsim.Conditions{})
	r.persist(Replayed, 5, func() {})
	ada.walk(game.At(20, 0))
}

func TestAFloodGetsItsAllowanceAndNoMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := serve(t, inMemory(), authority.Model(), threeSeats)
		ada, rogue := r.join("Ada"), r.seat("Rogue")
		ada.worst()
		const seconds, perSecond = 2, 5000
		for range seconds * perSecond / 50 {
			for range 50 {
				rogue.sendRaw([]byte{0, 0, byte(wire.Probe), 0})
			}
			time.Sleep(50 * time.Second / perSecond)
		}
		time.Sleep(100 * ms)
		const allowed = packetBurst + seconds*packetsPerSecond
		if taken := seconds*perSecond - r.drops.read()[Flood]; taken > allowed || taken < allowed*9/10 {
			t.Errorf("the server took %d packets, and allows %d", taken, allowed)
		}
		if stall, _ := ada.worst(); stall > 0 {
			t.Errorf("Ada stalled for %v", stall)
		}
	})
}

func TestNonsenseOfAKnownKindHarmsNobodyElse(t *testing.T) {
	underEach(t, models, func(t *testing.T, model netcode.Model) {
		r := serve(t, inMemory(), model, threeSeats+"netcode: {timeout: 1s}")
		ada, bob, rogue := r.join("Ada"), r.join("Bob"), r.seat("Rogue")
		luck := rand.NewChaCha8([32]byte{})
		for i := range 500 {
			datagram := make([]byte, 3+i%40)
			_, _ = luck.Read(datagram)
			datagram[quicsim.SerialBytes] = byte(wire.Probe) + byte(i%int(wire.State))
			rogue.sendRaw(datagram)
			time.Sleep(2 * ms)
		}
		ada.walk(game.At(50, 0), bob)
		if desync := bob.frame().Desync; desync != nil {
			t.Error(desync)
		}
	})
}

// mute lets through a client's first flight, and nothing after it.
type mute struct {
	*realtime.Conn
	from time.Time
}

func (m mute) WriteTo(packet []byte, to net.Addr) (int, error) {
	if time.Now().After(m.from) {
		return len(packet), nil
	}
	return m.Conn.WriteTo(packet, to)
}

func TestConnectionsThatNeverJoinAreBoundedAndDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := serve(t, inMemory(), authority.Model(), threeSeats)
		ada := r.join("Ada")
		ada.worst()
		dial := func(socket net.PacketConn) (*quic.Conn, error) {
			transport := &quic.Transport{Conn: socket}
			t.Cleanup(func() { transport.Close() })
			return transport.Dial(t.Context(), r.socket.LocalAddr(), trusting(r.Invite.Fingerprint), quicConfig(time.Minute))
		}
		var halfOpen sync.WaitGroup
		defer halfOpen.Wait()
		socket := mute{r.newSocket(2 * ms), time.Now()}
		halfOpen.Go(func() { _, _ = dial(socket) })
		time.Sleep(10 * ms)
		for i := range maxJoining - 1 {
			conn, err := dial(r.newSocket(2 * ms))
			if err != nil {
				t.Fatalf("connection %d: %v", i, err)
			}
			if stream, err := conn.OpenStream(); err != nil {
				t.Fatal(err)
			} else if _, err := stream.Write([]byte(`{"protocol":`)[:i%2*12]); err != nil {
				t.Fatal(err)
			}
		}
		if err := r.refusal(r.application("")); !strings.Contains(err.Error(), "too many connections joining") {
			t.Errorf("one more got %v", err)
		}
		time.Sleep(joinLimit)
		if drops := r.drops.read(); drops[Unfinished] != maxJoining || drops[TurnedAway] == 0 {
			t.Errorf("drops: %v", drops.LogValue())
		}
		if stall, _ := ada.worst(); stall > 0 {
			t.Errorf("Ada stalled for %v", stall)
		}
		r.join("Bob").walk(game.At(50, 300), ada)
	})
}

func TestStrangersCannotFillTheLogOrTheMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := serve(t, inMemory(), authority.Model(), threeSeats)
		a := r.application("")
		a.Invite.Secret = "guess"
		began := time.Now()
		for range 30 {
			wantDismissal(t, r.refusal(a), WrongSecret, "")
		}
		if lines := strings.Count(r.logged.String(), "msg=refused"); lines < 10 || lines > 10+int(time.Since(began).Seconds()) || r.drops.read()[Refused] != 30 {
			t.Errorf("%d refusals in %v took %d lines", r.drops.read()[Refused], time.Since(began), lines)
		}
		a.Invite.Secret = strings.Repeat("x", 1<<20)
		wantDismissal(t, r.refusal(a), Nonsense, "no request to join")
	})
}

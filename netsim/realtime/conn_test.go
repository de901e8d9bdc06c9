package realtime_test

import (
	"errors"
	"net"
	"os"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/synclab-dev/synclab/netsim"
	"github.com/synclab-dev/synclab/netsim/realtime"
)

const ms = time.Millisecond

var somewhere = &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 7}

// mirror is a socket that receives what it sends. It is made of channels, so tests run on synctest's exact clock.
type mirror struct {
	net.PacketConn
	packets chan []byte
	errors  chan error
	closed  chan struct{}
	// blocks makes writes wait until the socket is closed.
	blocks bool
	sentTo []string
}

func newMirror() *mirror {
	return &mirror{packets: make(chan []byte, 1000), errors: make(chan error, 1), closed: make(chan struct{})}
}

func (m *mirror) LocalAddr() net.Addr { return somewhere }

func (m *mirror) Close() error {
	close(m.closed)
	return nil
}

func (m *mirror) WriteTo(payload []byte, to net.Addr) (int, error) {
	if m.blocks {
		<-m.closed
		return 0, net.ErrClosed
	}
	m.sentTo = append(m.sentTo, to.String())
	m.packets <- payload
	return len(payload), nil
}

func (m *mirror) ReadFrom(into []byte) (int, net.Addr, error) {
	select {
	case payload := <-m.packets:
		return copy(into, payload), somewhere, nil
	case err := <-m.errors:
		return 0, nil, err
	case <-m.closed:
		return 0, nil, net.ErrClosed
	}
}

type rig struct {
	*testing.T
	*realtime.Conn
	socket *mirror
	start  time.Time
}

// play runs a test, which synctest fails if a goroutine outlives Close.
func play(t *testing.T, out, in netsim.Conditions, test func(rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		socket := newMirror()
		r := rig{t, realtime.Wrap(socket, out, in, 1), socket, time.Now()}
		defer r.Close()
		test(r)
	})
}

func (r rig) write(text string) {
	r.Helper()
	buffer := []byte(text)
	if n, err := r.WriteTo(buffer, somewhere); err != nil || n != len(text) {
		r.Fatalf("wrote %d bytes: %v", n, err)
	}
	clear(buffer) // The caller may reuse it.
}

func (r rig) expect(text string, wantErr error, at time.Duration) {
	r.Helper()
	buffer := make([]byte, 100)
	n, _, err := r.ReadFrom(buffer)
	if string(buffer[:n]) != text || !errors.Is(err, wantErr) || time.Since(r.start) != at {
		r.Errorf("got %q and %v at %v, want %q and %v at %v", buffer[:n], err, time.Since(r.start), text, wantErr, at)
	}
}

func delay(d time.Duration) netsim.Conditions { return netsim.Conditions{Delay: d} }

func TestEachDirectionHasItsOwnLink(t *testing.T) {
	play(t, delay(30*ms), netsim.Conditions{Delay: 5 * ms, Duplicate: 100 * netsim.Percent}, func(r rig) {
		r.write("one")
		r.expect("one", nil, 35*ms)
		r.expect("one", nil, 35*ms)
		out, in := r.Counts()
		if out != (realtime.Counts{Sent: 1, Delivered: 1, Bytes: 3, Delay: 30 * ms}) || in != (realtime.Counts{Sent: 1, Duplicated: 1, Delivered: 2, Bytes: 6, Delay: 10 * ms}) {
			r.Errorf("counted %+v out and %+v in", out, in)
		}
	})
}

func TestNewConditionsReplaceTheOld(t *testing.T) {
	play(t, delay(100*ms), delay(100*ms), func(r rig) {
		r.write("slow")
		synctest.Wait()
		r.Set(delay(0), delay(0))
		r.write("fast")
		r.expect("fast", nil, 0)
		r.expect("slow", nil, 100*ms)
	})
}

func TestDeadlines(t *testing.T) {
	play(t, delay(50*ms), delay(0), func(r rig) {
		set := func(at time.Time) {
			if err := r.SetDeadline(at); err != nil {
				r.Error(err)
			}
		}
		r.write("late")
		set(r.start.Add(10 * ms))
		time.AfterFunc(5*ms, func() { set(r.start.Add(20 * ms)) })
		r.expect("", os.ErrDeadlineExceeded, 20*ms)
		_, err := r.WriteTo(nil, somewhere)
		if timeout, ok := errors.AsType[net.Error](err); !ok || !timeout.Timeout() {
			r.Errorf("a write past its deadline gave %v", err)
		}
		set(time.Time{})
		r.expect("late", nil, 50*ms)

		// This is how quic-go stops its reader.
		time.AfterFunc(10*ms, func() { set(time.Now()) })
		r.expect("", os.ErrDeadlineExceeded, 60*ms)
	})
}

func TestCloseEndsReadsAtOnceAndLetsAFarewellOut(t *testing.T) {
	play(t, delay(200*ms), delay(0), func(r rig) {
		var readers sync.WaitGroup
		for range 3 {
			readers.Go(func() { r.expect("", net.ErrClosed, 0) })
		}
		synctest.Wait()
		r.write("farewell")
		r.Set(delay(time.Hour), delay(0))
		r.write("too late")
		if err := r.Close(); err != nil || time.Since(r.start) != 200*ms {
			r.Errorf("closed at %v: %v", time.Since(r.start), err)
		}
		readers.Wait()
		if out, _ := r.Counts(); out.Delivered != 1 {
			r.Errorf("counted %+v", out)
		}
		_, err := r.WriteTo(nil, somewhere)
		for _, err := range []error{err, r.Close(), r.SetReadDeadline(time.Time{})} {
			if !errors.Is(err, net.ErrClosed) {
				r.Errorf("after Close: %v", err)
			}
		}
	})
}

func TestCloseGivesUpOnABlockedSocket(t *testing.T) {
	play(t, delay(0), delay(0), func(r rig) {
		r.socket.blocks = true
		r.write("stuck")
		r.Close()
		if out, _ := r.Counts(); out.Dropped != 1 || time.Since(r.start) != time.Second {
			r.Errorf("counted %+v at %v", out, time.Since(r.start))
		}
	})
}

func TestAnErrorOfTheSocketReachesOneRead(t *testing.T) {
	play(t, delay(0), delay(0), func(r rig) {
		refused := errors.New("refused")
		r.socket.errors <- refused
		r.expect("", refused, 0)
		r.write("again")
		r.expect("again", nil, 0)
	})
}

func TestReadersShareThePackets(t *testing.T) {
	play(t, delay(0), delay(10*ms), func(r rig) {
		var readers sync.WaitGroup
		for range 5 {
			readers.Go(func() { r.expect("same", nil, 10*ms) })
		}
		synctest.Wait()
		for range 5 {
			r.write("same")
		}
		readers.Wait()
	})
}

func TestHeldPacketsAreBounded(t *testing.T) {
	play(t, delay(time.Hour), delay(0), func(r rig) {
		for range 50_000 {
			r.write("")
		}
		if out, _ := r.Counts(); out.Sent-out.Dropped != 32_768 {
			r.Errorf("counted %+v", out)
		}
	})
}

func TestAddressesBelongToTheCaller(t *testing.T) {
	play(t, delay(10*ms), netsim.Conditions{Duplicate: 100 * netsim.Percent}, func(r rig) {
		udp, ip, unix := &net.UDPAddr{IP: net.IP{127, 0, 0, 1}, Port: 1}, &net.IPAddr{IP: net.IP{127, 0, 0, 1}}, &net.UnixAddr{Name: "first"}
		for _, to := range []net.Addr{udp, ip, unix} {
			if _, err := r.WriteTo(nil, to); err != nil {
				r.Fatal(err)
			}
		}
		udp.IP[3], udp.Port, ip.IP[3], unix.Name = 2, 2, 2, "second"
		for range 6 {
			_, from, err := r.ReadFrom(nil)
			if err != nil || from.String() != "127.0.0.1:7" {
				r.Fatalf("read from %v: %v", from, err)
			}
			from.(*net.UDPAddr).Port++
		}
		if want := []string{"127.0.0.1:1", "127.0.0.1", "first"}; !slices.Equal(r.socket.sentTo, want) {
			r.Errorf("sent to %v, want %v", r.socket.sentTo, want)
		}
	})
}

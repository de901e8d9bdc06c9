package live

import (
	"context"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
)

const (
	// maxJoining bounds the connections that have no seat.
	maxJoining = 64
	// Beyond verifyFrom of them, an address must first show that it is not forged.
	verifyFrom = 16
	// handshakesPerSecond bounds the cryptography that strangers can cause.
	handshakesPerSecond = 50
)

// gate limits what can be asked of a server without its secret.
type gate struct {
	drops   *tally
	joining atomic.Int64
	// handshakes is used only by quic-go's one goroutine that opens connections.
	handshakes allowance
}

func newGate(drops *tally) *gate {
	return &gate{drops: drops, handshakes: allowance{perSecond: handshakesPerSecond, burst: 2 * maxJoining}}
}

// pass is one connection's place among those that are joining.
type pass struct {
	deadline time.Time
	// asked is set once it has sent a hello.
	asked    atomic.Bool
	giveBack func()
}

type passKey struct{}

func passOf(ctx context.Context) *pass { return ctx.Value(passKey{}).(*pass) }

// isCrowded is a [quic.Transport.VerifySourceAddress].
func (g *gate) isCrowded(net.Addr) bool { return g.joining.Load() >= verifyFrom }

// open is a [quic.Transport.ConnContext]. The context ends with the connection, even one that fails its handshake.
func (g *gate) open(ctx context.Context, _ *quic.ClientInfo) (context.Context, error) {
	if g.joining.Load() >= maxJoining || !g.handshakes.take() {
		g.drops.add(TurnedAway)
		return nil, errors.New("too many connections are joining")
	}
	g.joining.Add(1)
	p := &pass{deadline: time.Now().Add(joinLimit), giveBack: sync.OnceFunc(func() { g.joining.Add(-1) })}
	context.AfterFunc(ctx, func() {
		if p.giveBack(); !p.asked.Load() {
			g.drops.add(Unfinished)
		}
	})
	return context.WithValue(context.WithValue(ctx, passKey{}, p), pipeKey{}, newPipe(g.drops)), nil
}

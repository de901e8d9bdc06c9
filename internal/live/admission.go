package live

import (
	"context"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/synclab-dev/synclab/game"
)

const (
	// maxJoining bounds the connections that have no seat. The largest match may join at once.
	maxJoining = game.MaxPlayers
	// Beyond verifyFrom of them, an address must first show that it is not forged.
	verifyFrom = 16
	// handshakesPerSecond bounds the cryptography that strangers can cause.
	handshakesPerSecond = 50
)

// admission limits what can be asked of a server without its secret.
type admission struct {
	drops   *dropCounter
	joining atomic.Int64
	// handshakes is used only by quic-go's one goroutine that opens connections.
	handshakes rateLimiter
}

func newAdmission(drops *dropCounter) *admission {
	return &admission{drops: drops, handshakes: rateLimiter{perSecond: handshakesPerSecond, burst: 2 * maxJoining}}
}

// joinSlot is one connection's place among those that are joining.
type joinSlot struct {
	deadline time.Time
	// asked is set once it has sent a hello.
	asked   atomic.Bool
	release func()
}

type joinSlotKey struct{}

func joinSlotOf(ctx context.Context) *joinSlot { return ctx.Value(joinSlotKey{}).(*joinSlot) }

// isCrowded is a [quic.Transport.VerifySourceAddress].
func (g *admission) isCrowded(net.Addr) bool { return g.joining.Load() >= verifyFrom }

// open is a [quic.Transport.ConnContext]. The context ends with the connection, even one that fails its handshake.
func (g *admission) open(ctx context.Context, _ *quic.ClientInfo) (context.Context, error) {
	if g.joining.Load() >= maxJoining || !g.handshakes.take() {
		g.drops.add(TurnedAway)
		return nil, errors.New("too many connections are joining")
	}
	g.joining.Add(1)
	p := &joinSlot{deadline: time.Now().Add(joinLimit), release: sync.OnceFunc(func() { g.joining.Add(-1) })}
	context.AfterFunc(ctx, func() {
		if p.release(); !p.asked.Load() {
			g.drops.add(Unfinished)
		}
	})
	return context.WithValue(context.WithValue(ctx, joinSlotKey{}, p), pipeKey{}, newPipe(g.drops)), nil
}

package live

import (
	"context"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/qlogwriter"

	"github.com/synclab-dev/synclab/internal/quicsim"
)

const (
	// joinLimit is how long a connection has from its first packet to ask for a seat.
	joinLimit = 10 * time.Second
	// idleLimit is the silence after which either end gives a connection up.
	idleLimit = 10 * time.Second
	// AnswerLimit is how long a handshake waits for an answer, so a ping must be below it.
	// quic-go allows the whole handshake twice this.
	AnswerLimit = joinLimit / 2
)

// quicConfig is shared by every connection, so that a measured run has the transport that players have.
func quicConfig(idle time.Duration) *quic.Config {
	return &quic.Config{
		EnableDatagrams:      true,
		HandshakeIdleTimeout: AnswerLimit,
		// quic-go's default does not fit every path, and it tries less only if this machine's own interface refuses the first packet.
		InitialPacketSize: quicsim.PacketSize,
		MaxIdleTimeout:    idle,
		// A peer that hears nothing stops sending, and must still find out when its link is back.
		KeepAlivePeriod:       time.Second,
		MaxIncomingStreams:    -1,
		MaxIncomingUniStreams: -1,
		// Discovery works only on a bare socket, which would then differ from an impaired one.
		DisablePathMTUDiscovery: true,
	}
}

// pipeKey finds the pipe in the context of a connection that a listener accepted.
type pipeKey struct{}

func pipeOf(ctx context.Context) *pipe { return ctx.Value(pipeKey{}).(*pipe) }

func listenerConfig(idle time.Duration, streams bool) *quic.Config {
	config := quicConfig(idle)
	config.Tracer = func(ctx context.Context, _ bool, _ quic.ConnectionID) qlogwriter.Trace { return pipeOf(ctx) }
	config.MaxIncomingStreams = 1
	config.InitialStreamReceiveWindow, config.MaxStreamReceiveWindow = 2*maxHello, 2*maxHello
	if streams {
		config.MaxIncomingUniStreams = 1
		config.InitialStreamReceiveWindow, config.MaxStreamReceiveWindow = quicsim.StreamBuffer, quicsim.StreamBuffer
	}
	return config
}

func (p *pipe) dialConfig(idle time.Duration) *quic.Config {
	config := quicConfig(idle)
	config.Tracer = func(context.Context, bool, quic.ConnectionID) qlogwriter.Trace { return p }
	config.MaxIncomingUniStreams = 1 // Only the welcome says whether the server will use it.
	return config
}

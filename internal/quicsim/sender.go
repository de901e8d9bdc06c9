package quicsim

import "time"

// What synclab's own sender does above QUIC. The live one and the simulated one share these.
const (
	// SerialBytes heads each of a node's packets.
	SerialBytes = 2
	// LengthBytes comes before that in a stream.
	LengthBytes = 2
	// StaleAfter is the longest that a datagram waits for QUIC. Every model soon sends a newer one.
	StaleAfter = 50 * time.Millisecond
	// MaxWaiting is how many wait.
	MaxWaiting = 256
	// BatchBytes limits what QUIC is handed at once to what fits one packet beside its headers.
	BatchBytes = PacketSize - 80
	// BatchDatagrams is as many as quic-go takes without blocking.
	BatchDatagrams = 32
)

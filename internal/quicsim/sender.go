package quicsim

import "time"

// What synclab's own sender does above QUIC. The live one and the simulated one share these.
const (
	// SerialBytes heads each of a node's packets, and in a stream LengthBytes comes before that.
	SerialBytes, LengthBytes = 2, 2
	// StaleAfter is the longest that a datagram waits for QUIC. Every model soon sends a newer one.
	StaleAfter = 50 * time.Millisecond
	// MaxWaiting is how many wait.
	MaxWaiting = 256
	// BatchBytes and BatchDatagrams limit what QUIC is handed at once: what fits one packet
	// beside its headers, and no more than quic-go takes without blocking.
	BatchBytes, BatchDatagrams = PacketSize - 80, 32
)

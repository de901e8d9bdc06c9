//go:build !linux

package proxy

import (
	"net"
	"time"
)

// KernelTellsDrops is whether this system counts the packets that find a socket's buffer full.
const KernelTellsDrops = false

func stampArrivals(*net.UDPConn)        {}
func sinceArrival([]byte) time.Duration { return 0 }
func kernelDrops(*net.UDPConn) int64    { return 0 }
func awaitPacket(*net.UDPConn) error    { return nil }

package proxy

import (
	"cmp"
	"errors"
	"net"
	"os"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// KernelTellsDrops is whether this system counts the packets that find a socket's buffer full.
const KernelTellsDrops = true

func control(socket *net.UDPConn, do func(fd uintptr)) {
	if raw, err := socket.SyscallConn(); err == nil {
		_ = raw.Control(do) // It fails only once closed.
	}
}

func stampArrivals(socket *net.UDPConn) {
	control(socket, func(fd uintptr) { _ = unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_TIMESTAMPNS, 1) })
}

func sinceArrival(messages []byte) time.Duration {
	var stamp unix.Timespec
	if len(messages) < unix.CmsgLen(int(unsafe.Sizeof(stamp))) {
		return 0
	}
	stamp = *(*unix.Timespec)(unsafe.Pointer(&messages[unix.CmsgLen(0)])) // No other message was asked for.
	return max(time.Since(time.Unix(stamp.Unix())), 0)                    // The wall clock may have been set back.
}

// kernelDrops asks by SO_MEMINFO, since SO_RXQ_OVFL tells of a drop only with the next packet.
func kernelDrops(socket *net.UDPConn) int64 {
	var info [unix.SK_MEMINFO_VARS]uint32
	size := uint32(unsafe.Sizeof(info))
	control(socket, func(fd uintptr) {
		_, _, _ = unix.Syscall6(unix.SYS_GETSOCKOPT, fd, unix.SOL_SOCKET, unix.SO_MEMINFO, uintptr(unsafe.Pointer(&info)), uintptr(unsafe.Pointer(&size)), 0)
	})
	return int64(info[unix.SK_MEMINFO_DROPS])
}

// awaitPacket lets thousands of quiet sockets wait without a buffer each.
func awaitPacket(socket *net.UDPConn) error {
	raw, err := socket.SyscallConn()
	if err != nil {
		return err
	}
	var peekErr error
	err = raw.Read(func(fd uintptr) bool {
		_, _, peekErr = unix.Recvfrom(int(fd), nil, unix.MSG_PEEK)
		return !errors.Is(peekErr, unix.EAGAIN)
	})
	return cmp.Or(err, os.NewSyscallError("recvfrom", peekErr))
}

package realtime_test

import (
	"fmt"
	"net"
	"time"

	"github.com/synclab-dev/synclab/netsim"
	"github.com/synclab-dev/synclab/netsim/realtime"
)

// Give a socket 20 ms each way, and send a packet to itself.
func ExampleWrap() {
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	slow := netsim.Conditions{Delay: 20 * time.Millisecond}
	conn := realtime.Wrap(socket, slow, slow, 1)
	defer conn.Close()

	start := time.Now()
	if _, err := conn.WriteTo([]byte("hello"), conn.LocalAddr()); err != nil {
		panic(err)
	}
	buffer := make([]byte, 1500)
	n, _, err := conn.ReadFrom(buffer)
	if err != nil {
		panic(err)
	}
	fmt.Printf("%s, after 40 ms or more: %v\n", buffer[:n], time.Since(start) >= 40*time.Millisecond)
	// Output: hello, after 40 ms or more: true
}

// Cut a link while it is in use.
func ExampleConn_Set() {
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	var perfect netsim.Conditions
	conn := realtime.Wrap(socket, perfect, perfect, 1)
	for number := range 5 {
		if number == 3 {
			conn.Set(netsim.Conditions{Loss: 100 * netsim.Percent}, perfect)
		}
		if _, err := conn.WriteTo([]byte("tick"), conn.LocalAddr()); err != nil {
			panic(err)
		}
	}
	conn.Close()
	out, _ := conn.Counts()
	fmt.Println(out.Delivered, "delivered and", out.Lost, "lost")
	// Output: 3 delivered and 2 lost
}

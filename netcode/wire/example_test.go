package wire_test

import (
	"fmt"

	"github.com/synclab-dev/synclab/netcode/wire"
)

// A reader is told each number's range, so that a damaged packet is found before it is used.
func Example() {
	var w wire.Writer
	w.Start(wire.FirstFree)
	wire.Put(&w, 300)

	for _, most := range []int{1000, 100} {
		_, r := wire.Open(w.Bytes)
		n := wire.Get(&r, 0, most)
		fmt.Println(len(w.Bytes), n, r.Bad)
	}
	// Output:
	// 3 300 false
	// 3 0 true
}

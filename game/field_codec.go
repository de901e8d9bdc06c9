package game

import (
	"encoding/binary"
	"reflect"
	"strings"
)

// mostNumbers bounds what a packet can make a node allocate.
const mostNumbers = 1 << 16

// fieldCodec is the [Codec] of a game that has none. A delta is the length of the world's
// row, and for each number that changed, how many before it did not and by how much it did.
type fieldCodec struct {
	*Simulator
	was, is []int64
}

func rowOf(w *World, numbers []int64) []int64 {
	if numbers = numbers[:0]; w.State != nil {
		w.eachNumber(func(n int64) { numbers = append(numbers, n) })
	}
	return numbers
}

func resized(numbers []int64, length int) []int64 {
	return append(numbers, make([]int64, max(length-len(numbers), 0))...)[:length]
}

func (c *fieldCodec) AppendDelta(packet []byte, baseline, world *World) []byte {
	c.is = rowOf(world, c.is)
	c.was = resized(rowOf(baseline, c.was), len(c.is))
	packet = binary.AppendUvarint(packet, uint64(len(c.is)))
	next := 0
	for i, n := range c.is {
		if n != c.was[i] {
			packet, next = binary.AppendVarint(binary.AppendUvarint(packet, uint64(i-next+1)), n-c.was[i]), i+1
		}
	}
	return append(packet, 0)
}

func (c *fieldCodec) ReadDelta(delta []byte, baseline, into *World) bool {
	length, size := binary.Uvarint(delta)
	if size <= 0 || length > mostNumbers {
		return false
	}
	c.is, delta = resized(rowOf(baseline, c.is), int(length)), delta[size:]
	for next := uint64(0); ; {
		gap, size := binary.Uvarint(delta)
		if size <= 0 || gap > length-next {
			return false
		}
		if gap == 0 {
			return (&row{rest: c.is}).fillWorld(into)
		}
		change, more := binary.Varint(delta[size:])
		if more <= 0 {
			return false
		}
		next, delta = next+gap, delta[size+more:]
		c.is[next-1] += change
	}
}

func (c *fieldCodec) Difference(a, b *World) Difference {
	for seat := range a.Players {
		if d := firstDifference(reflect.ValueOf(a.Players[seat]), reflect.ValueOf(b.Players[seat])); d != (Difference{}) {
			d.Field = c.Name(Seat(seat)) + strings.ToLower(d.Field)
			return d
		}
	}
	d := firstDifference(reflect.ValueOf(a.State).Elem(), reflect.ValueOf(b.State).Elem())
	d.Field = strings.TrimPrefix(d.Field, ".")
	return d
}

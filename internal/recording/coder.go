package recording

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/synclab-dev/synclab/game"
)

// coder writes values or reads them, so that one function states both sides of a
// layout. Once it is damaged, it reads only the least value of each range.
type coder struct {
	data             []byte
	reading, damaged bool
	// format1 is set while reading a file of that format.
	format1 bool
	// chartless is set while reading one from before format 3.
	chartless bool
}

func (c *coder) fail() { c.data, c.damaged = nil, true }

// spent reports whether what was read made sense and left nothing over.
func (c *coder) spent() bool { return !c.damaged && len(c.data) == 0 }

func (c *coder) uvarint() uint64 {
	n, size := binary.Uvarint(c.data)
	if size <= 0 {
		c.fail()
		return 0
	}
	c.data = c.data[size:]
	return n
}

func (c *coder) varint() int64 {
	zigzag := c.uvarint()
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

// number codes a value that lies from low to high.
func number[T ~int | ~int64 | ~uint8](c *coder, value *T, low, high T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*value))
		return
	}
	n := c.varint()
	if c.damaged || n < int64(low) || n > int64(high) {
		c.fail()
		n = int64(low)
	}
	*value = T(n)
}

func count[T ~int | ~int64](c *coder, value *T) { number(c, value, 0, math.MaxInt32) }

// list codes from least to most items.
func list[Item any](c *coder, items *[]Item, least, most int, item func(*Item)) {
	length := len(*items)
	number(c, &length, least, most)
	for i := 0; i < length && !c.damaged; i++ {
		// Items are added as they are read, so a false length costs no memory.
		if c.reading {
			*items = append(*items, *new(Item))
		}
		item(&(*items)[i])
	}
}

func (c *coder) flag(set *bool) {
	n := bit(*set)
	if number(c, &n, 0, 1); c.reading {
		*set = n == 1
	}
}

func (c *coder) bytes(data *[]byte) {
	length := len(*data)
	if count(c, &length); !c.reading {
		c.data = append(c.data, *data...)
	} else if length > len(c.data) {
		c.fail()
	} else {
		*data, c.data = slices.Clone(c.data[:length]), c.data[length:]
	}
}

func (c *coder) text(text *string) {
	data := []byte(*text)
	if c.bytes(&data); c.reading {
		*text = string(data)
	}
}

// longest is beyond any time in a match.
const longest = 24 * time.Hour

func (c *coder) time(d *time.Duration) { c.timeAfter(0, d) }

// timeAfter codes a time as its distance from another, which is a smaller number.
func (c *coder) timeAfter(earlier time.Duration, d *time.Duration) {
	gap := (*d - earlier).Microseconds()
	if number(c, &gap, -earlier.Microseconds(), (longest - earlier).Microseconds()); c.reading {
		*d = earlier + microseconds(gap)
	}
}

func (c *coder) point(p *game.Point) {
	number(c, &p.X, -farthest, farthest)
	number(c, &p.Y, -farthest, farthest)
}

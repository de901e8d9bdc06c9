package spear

import (
	"bytes"
	"encoding/binary"
	"math"
	"testing"
)

func TestDifferencesOfEveryLengthAreStandardVarints(t *testing.T) {
	for shift := range 64 {
		is := record{1 << shift, 1<<shift - 1, -1 << shift, 0x5eadbeefcafef00d >> shift, math.MinInt64 >> shift, 1}
		const mask = 0b111111
		var want []byte
		for _, n := range is[:6] {
			want = binary.AppendVarint(want, n)
		}
		if got := appendDifferences(nil, mask, &record{}, &is); !bytes.Equal(got, want) {
			t.Fatalf("%d is written as % x, want % x", is, got, want)
		}
		for size := range len(want) + 1 {
			r, got := reader{bytes: want[:size]}, record{}
			if r.differences(bodyList, mask, &got); r.bad != (size < len(want)) || !r.bad && got != is {
				t.Fatalf("%d bytes of % x are read as %d, and bad is %v", size, want, got, r.bad)
			}
		}
	}
}

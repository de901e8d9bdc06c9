// Package histogram sums up any number of samples in bounded memory.
package histogram

import (
	"math/bits"
	"slices"
)

// precision is the number of leading bits that a bucket keeps.
const precision = 8

const batch = 32

// Of holds samples that are not negative. The count, mean and maximum are exact,
// and a percentile is within 0.4%. The zero value is empty.
type Of[T ~int64] struct {
	N        int64
	Min, Max T
	sum      T
	// uncounted has the buckets of the latest N%batch samples. A match adds to hundreds of
	// histograms by turns, and counting a batch at once spares it most of their cache misses.
	uncounted [batch]uint16
	buckets   []uint32
}

// Add records a sample.
func (h *Of[T]) Add(sample T) {
	if sample < h.Min || sample > h.Max || h.N == 0 {
		h.widen(sample)
	}
	h.uncounted[uint64(h.N)%batch] = uint16(bucketOf(int64(sample)))
	h.sum += sample
	if h.N++; uint64(h.N)%batch == 0 {
		for _, bucket := range &h.uncounted {
			h.buckets[bucket]++
		}
	}
}

func bucketOf(sample int64) int {
	shift := bits.Len64(uint64(sample)>>precision<<1|1) - 1
	return shift<<(precision-1) + int(sample>>(shift&63))
}

func (h *Of[T]) widen(sample T) {
	if h.N == 0 {
		h.Min = sample
	}
	h.Min, h.Max = min(h.Min, sample), max(h.Max, sample)
	if missing := bucketOf(int64(sample)) + 1 - len(h.buckets); missing > 0 {
		h.buckets = append(h.buckets, make([]uint32, missing)...)
	}
}

// Mean returns the mean, or 0 if there are no samples.
func (h *Of[T]) Mean() T { return h.sum / T(max(h.N, 1)) }

// Percentile returns the least value that percent of the samples don't exceed.
func (h *Of[T]) Percentile(percent int64) T {
	rank := (h.N*percent + 99) / 100
	latest := h.uncounted
	left := latest[:h.N%batch]
	slices.Sort(left)
	for bucket, count := range h.buckets {
		for ; len(left) > 0 && int(left[0]) == bucket; left = left[1:] {
			count++
		}
		if rank -= int64(count); rank <= 0 {
			shift := max(bucket>>(precision-1)-1, 0)
			low := T(bucket-shift<<(precision-1)) << shift
			return min(max(low+T(1)<<shift/2, h.Min), h.Max)
		}
	}
	return 0
}

package histogram

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAnEmptyHistogramReadsZero(t *testing.T) {
	var h Of[int64]
	if h.Mean() != 0 || h.Percentile(99) != 0 {
		t.Errorf("mean %d, p99 %d", h.Mean(), h.Percentile(99))
	}
}

func TestOneSampleIsEveryPercentile(t *testing.T) {
	for _, sample := range []int64{0, 1, 255, 256, 1_000_003, math.MaxInt64} {
		var h Of[int64]
		h.Add(sample)
		if h.Percentile(0) != sample || h.Percentile(50) != sample || h.Percentile(100) != sample {
			t.Errorf("%d came back as %d", sample, h.Percentile(50))
		}
	}
}

func TestFiguresAgreeWithTheSortedSamples(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{2, 7, 100, 5000} {
		for _, bits := range []int{7, 12, 45} {
			var h Of[int64]
			samples, sum := make([]int64, count), int64(0)
			for i := range samples {
				samples[i] = random.Int64N(2 << random.IntN(bits))
				h.Add(samples[i])
				sum += samples[i]
			}
			slices.Sort(samples)
			if h.N != int64(count) || h.Min != samples[0] || h.Max != samples[count-1] || h.Mean() != sum/h.N {
				t.Errorf("%d samples of %d bits: n %d, min %d, max %d, mean %d", count, bits, h.N, h.Min, h.Max, h.Mean())
			}
			for percent := int64(1); percent <= 100; percent++ {
				got, want := h.Percentile(percent), samples[int(math.Ceil(float64(int64(count)*percent)/100))-1]
				if math.Abs(float64(got-want)) > 0.004*float64(want) {
					t.Errorf("%d samples of %d bits: p%d is %d, want %d", count, bits, percent, got, want)
				}
			}
		}
	}
}

func TestMemoryDoesNotGrowWithTheCount(t *testing.T) {
	var h Of[int64]
	h.Add(1 << 30)
	allocations := testing.AllocsPerRun(1, func() {
		for sample := range int64(100_000) {
			h.Add(sample * 1000)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

package clock

import (
	"time"

	"github.com/synclab-dev/synclab/netcode"
)

const (
	fitMemory = 128
	million   = 1_000_000
	// maxDrift is the steepest slope believed, in parts per million.
	maxDrift = 50_000
)

// fit is a straight line through recent samples of the hub's clock minus ours, so
// it follows a drifting clock without lagging. The zero value has no samples.
type fit struct {
	samples int64
	// The line passes through the samples' mean, with a slope in parts per million.
	meanAt     netcode.Local
	meanOffset time.Duration
	slope      int64
	// spread is the variance of the times in ms², and trend their covariance with the offsets in ms·µs.
	spread, trend int64
}

func (f *fit) offset(at netcode.Local) time.Duration {
	return f.meanOffset + time.Duration(int64(at-f.meanAt)*f.slope/million)*time.Microsecond
}

func (f *fit) add(at netcode.Local, offset, jitter time.Duration) {
	if f.samples == 0 {
		*f = fit{samples: 1, meanAt: at, meanOffset: offset}
		return
	}
	f.samples = min(f.samples+1, fitMemory)
	before := at.Sub(f.meanAt).Milliseconds()
	f.meanAt += (at - f.meanAt) / netcode.Local(f.samples)
	f.meanOffset += (offset - f.meanOffset) / time.Duration(f.samples)
	f.spread += (before*at.Sub(f.meanAt).Milliseconds() - f.spread) / f.samples
	f.trend += (before*(offset-f.meanOffset).Microseconds() - f.trend) / f.samples

	// Noise looks like drift, so a slope counts by half when it is three standard errors steep.
	// A sample's variance is half that of a one-way delay.
	spread, noise := f.spread+1000, jitter.Microseconds()
	slope := min(max(f.trend*1000/spread, -maxDrift), maxDrift)
	variance := noise * noise / 2 / f.samples * 1000 / spread * 1000
	f.slope = slope * slope * slope / (slope*slope + 9*variance + 1)
}

package game

import "time"

// Length is a distance in thousandths of a game unit.
type Length int64

// Unit is one game unit, the measure that users read and write.
const Unit Length = 1000

// MaxLength bounds coordinates, ranges and a second's travel, which keeps every
// product in the geometry within 64 bits.
const MaxLength = 100_000 * Unit

// MaxCoordinate leaves room for a projectile thrown outwards from the edge of the world.
const MaxCoordinate = 4 * MaxLength

// Units converts to game units, for display.
func (l Length) Units() float64 { return float64(l) / float64(Unit) }

// Speed is the Length covered in a second.
type Speed int64

// Over returns the distance covered in d.
func (s Speed) Over(d time.Duration) Length {
	return Length(int64(s) * d.Microseconds() / microsPerSecond)
}

// TimeFor returns how long l takes, rounded up so that Over(TimeFor(l)) >= l.
func (s Speed) TimeFor(l Length) time.Duration {
	return time.Duration(ceilDiv(int64(l)*microsPerSecond, int64(s))) * time.Microsecond
}

// Angle is in thousandths of a degree.
type Angle int64

// Degree is one degree.
const Degree Angle = 1000

// Time is an instant of game time in microseconds. The warm-up is negative.
type Time int64

const microsPerSecond = 1_000_000

// MaxTime bounds the times that are read from packets, which keeps arithmetic on them from overflowing.
const MaxTime = 1 << 48

// Add returns t+d.
func (t Time) Add(d time.Duration) Time { return t + Time(d.Microseconds()) }

// Sub returns t-u.
func (t Time) Sub(u Time) time.Duration { return time.Duration(t-u) * time.Microsecond }

// Tick numbers the steps of the game. Tick 0 ends the warm-up.
type Tick int64

// Rate is a number of ticks, frames or snapshots a second.
type Rate int64

// TimeOf returns when tick n ends. Lengths differ by a microsecond so that they add up exactly.
func (r Rate) TimeOf(n Tick) Time { return Time(floorDiv(int64(n)*microsPerSecond, int64(r))) }

// TickAt returns the first tick that ends at or after t.
func (r Rate) TickAt(t Time) Tick { return Tick(ceilDiv(int64(t)*int64(r), microsPerSecond)) }

// Ticks returns d in whole ticks, rounded up.
func (r Rate) Ticks(d time.Duration) Tick { return r.TickAt(Time(0).Add(d)) }

// Span returns the length of n ticks.
func (r Rate) Span(n Tick) time.Duration { return r.TimeOf(n).Sub(0) }

func floorDiv(a, positive int64) int64 {
	if a < 0 {
		a -= positive - 1
	}
	return a / positive
}

func ceilDiv(a, positive int64) int64 { return -floorDiv(-a, positive) }

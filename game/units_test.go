package game

import (
	"testing"
	"time"
)

func TestTicksAddUpWithoutDrift(t *testing.T) {
	for rate := Rate(10); rate <= 128; rate++ {
		if span := rate.Span(Tick(rate) * 3600); span != time.Hour {
			t.Errorf("an hour of ticks at %d Hz takes %v", rate, span)
		}
		for tick := Tick(-200); tick <= 200; tick++ {
			if end := rate.TimeOf(tick); rate.TickAt(end) != tick || rate.TickAt(end+1) != tick+1 {
				t.Fatalf("%d Hz: tick %d ends at %d, which TickAt puts in tick %d", rate, tick, end, rate.TickAt(end))
			}
		}
	}
}

func TestTimesRoundUpToWholeTicks(t *testing.T) {
	for d, want := range map[time.Duration]Tick{0: 0, time.Microsecond: 1, 50 * ms: 3, 51 * ms: 4, 133 * ms: 8} {
		if got := Rate(60).Ticks(d); got != want {
			t.Errorf("%v is %d ticks, want %d", d, got, want)
		}
	}
}

func TestTimeForIsTheLeastTimeThatCoversALength(t *testing.T) {
	random := seeded(1)
	for range 1000 {
		speed, length := Speed(Unit)+Speed(random.Int64N(int64(MaxLength))), 1+Length(random.Int64N(int64(MaxLength)))
		if d := speed.TimeFor(length); speed.Over(d) < length || speed.Over(d-time.Microsecond) >= length {
			t.Fatalf("%d at speed %d takes %v", length, speed, d)
		}
	}
}

package bot

import (
	"math"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/synclab-dev/synclab/game"
)

const ms = time.Millisecond

func TestFixedPointAgreesWithFloats(t *testing.T) {
	float := func(x fixed) float64 { return float64(x) / float64(one) }
	for x := fixed(1000); x < 10*one; x += x / 3 {
		for name, pair := range map[string][2]float64{
			"ln": {float(ln(x)), math.Log(float(x))}, "sqrt": {float(sqrt(x)), math.Sqrt(float(x))},
			"exp": {float(exp(x)), math.Exp(float(x))}, "exp of minus": {float(exp(-x)), math.Exp(-float(x))},
		} {
			if math.Abs(pair[0]-pair[1]) > 1e-4*max(1, pair[1]) {
				t.Errorf("%s %v = %v, want %v", name, float(x), pair[0], pair[1])
			}
		}
	}
	for degrees := -180; degrees <= 180; degrees += 3 {
		got := Rotate(game.At(1000, 0), game.Angle(degrees)*game.Degree)
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		if math.Hypot(got.X.Units()-1000*cos, got.Y.Units()-1000*sin) > 0.05 {
			t.Errorf("turning by %d degrees gave %v", degrees, got)
		}
	}
}

func TestDistributions(t *testing.T) {
	d, reactions := NewDice(1, 0), newLognormal(230*ms, 50*ms)
	for _, c := range []struct {
		name           string
		draw           func() time.Duration
		mean, sd, skew float64
	}{
		// A lognormal's skew is 3c + c³, with c = sd / mean.
		{"lognormal", func() time.Duration { return reactions.at(d.normal()) }, 230, 50, 0.66},
		{"exponential", func() time.Duration { return d.Exponential(800 * ms) }, 800, 800, 2},
		{"uniform", func() time.Duration { return d.UpTo(200 * ms) }, 100, 200 / math.Sqrt(12), 0},
	} {
		samples := make([]float64, 100_000)
		for i := range samples {
			samples[i] = c.draw().Seconds() * 1000
		}
		mean, sd := stat.MeanStdDev(samples, nil)
		if skew := stat.Skew(samples, nil); math.Abs(mean/c.mean-1) > 0.01 || math.Abs(sd/c.sd-1) > 0.02 || math.Abs(skew-c.skew) > 0.15 {
			t.Errorf("%s: mean %.1f, deviation %.1f, skew %.2f; want %v, %.1f, %v", c.name, mean, sd, skew, c.mean, c.sd, c.skew)
		}
	}
}

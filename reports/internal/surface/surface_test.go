package surface

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/netsim"
)

func ping(ms float64) trace.Member {
	return trace.Member{Ping: time.Duration(ms * float64(time.Millisecond))}
}

// noisy makes up matches around a known share, and returns them with their links.
func noisy(count int, link func(*rand.Rand) trace.Member, share func(first, second trace.Member) float64) (matches []Match, links []trace.Member) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range count {
		a, b := link(dice), link(dice)
		matches, links = append(matches, Match{a, b, share(a, b) + 0.12*dice.NormFloat64()}), append(links, a)
	}
	return matches, links
}

func summarise(draws []float64) (mean, deviation float64) {
	for _, v := range draws {
		mean += v / float64(len(draws))
	}
	for _, v := range draws {
		deviation += (v - mean) * (v - mean) / float64(len(draws))
	}
	return mean, math.Sqrt(deviation)
}

func wantShare(t *testing.T, s *Surface, own, other trace.Member, want, widest float64) {
	t.Helper()
	var shares [Draws]float64
	s.Shares(&shares, own, other)
	if mean, deviation := summarise(shares[:]); math.Abs(mean-want) > 3*deviation+1e-9 || deviation > widest {
		t.Errorf("%v against %v: got %.3f ± %.3f, want %.3f, to within %g", own, other, mean, deviation, want, widest)
	}
}

func TestAFitFindsAnEffectThatNoOneMatchShows(t *testing.T) {
	truth := func(a, b trace.Member) float64 { return even - 0.3*math.Tanh((a.Ping-b.Ping).Seconds()/0.1) }
	matches, links := noisy(1000, func(dice *rand.Rand) trace.Member { return ping(10 + 200*dice.Float64()) }, truth)
	s := Fit(matches, links, 1)
	for _, pair := range [][2]float64{{40, 20}, {100, 20}, {180, 60}, {60, 180}, {150, 140}, {80, 80}} {
		wantShare(t, s, ping(pair[0]), ping(pair[1]), truth(ping(pair[0]), ping(pair[1])), 0.025)
	}
}

func TestLossIsToldFromPingAndFromUnequalPlayers(t *testing.T) {
	link := func(dice *rand.Rand) trace.Member {
		m := ping(20 + 60*float64(dice.IntN(3)))
		m.Loss = netsim.Share(dice.IntN(2)) * 10 * netsim.Percent
		return m
	}
	matches, links := noisy(800, link, func(a, b trace.Member) float64 { return 0.65 - float64(a.Loss-b.Loss)/float64(100*netsim.Percent) })
	s, lossy := Fit(matches, links, 1), ping(80)
	lossy.Loss = 10 * netsim.Percent
	wantShare(t, s, lossy, ping(80), 0.4, 0.015)
	wantShare(t, s, ping(140), ping(20), even, 0.015)
	if tilt, _ := summarise(s.Tilts()); math.Abs(tilt-0.15) > 0.015 {
		t.Errorf("the tilt is %.3f, want 0.15", tilt)
	}
}

// With the one pairing there is nothing to pool, so the doubt must be that of a plain mean.
func TestFewMatchesLeaveMuchDoubt(t *testing.T) {
	for _, count := range []int{1, 4, 100} {
		var matches []Match
		for i := range count {
			m := Match{ping(200), ping(20), 0.2 + 0.15*float64(1-i/2%2*2)}
			if i%2 == 1 {
				m = Match{m.Second, m.First, 1 - m.Share}
			}
			matches = append(matches, m)
		}
		var shares [Draws]float64
		Fit(matches, []trace.Member{ping(20), ping(200)}, 1).Shares(&shares, ping(200), ping(20))
		_, deviation := summarise(shares[:])
		if plain := 0.15 / math.Sqrt(float64(count)); deviation < 0.75*plain || deviation > 2*plain {
			t.Errorf("%d matches leave ± %.3f, and their mean has ± %.3f", count, deviation, plain)
		}
	}
}

func BenchmarkFit(b *testing.B) {
	link := func(dice *rand.Rand) trace.Member {
		return trace.Member{Ping: ping(10 + 300*dice.Float64()).Ping, Jitter: ping(20 * dice.Float64()).Ping, Loss: netsim.Share(dice.IntN(50_000))}
	}
	matches, links := noisy(1200, link, func(trace.Member, trace.Member) float64 { return even })
	for b.Loop() {
		Fit(matches, links, 1)
	}
}

package reports

import (
	"bytes"
	"slices"
	"testing"

	"github.com/synclab-dev/synclab/internal/measure"
)

func emptySummary(t *testing.T, s Sweep) *summary {
	t.Helper()
	points, err := s.points()
	if err != nil {
		t.Fatal(err)
	}
	return newSummary(s, points)
}

// inventedSummary gives P2 a response time of 100 ms times the point's index.
func inventedSummary(t *testing.T, s Sweep) *summary {
	t.Helper()
	totals := emptySummary(t, s)
	for trial := range s.trials(len(totals.points)) {
		response := measure.Spread{Mean: 100 * float64(trial.point), N: 1}
		totals.add(trial, &measure.Result{Players: []measure.Player{{}, {DamageShare: float64(trial.seed % 2), ResponseMS: response}}})
	}
	return totals
}

func svgOf(t *testing.T, f figure) []byte {
	t.Helper()
	var svg bytes.Buffer
	if err := f.writeSVG(&svg); err != nil {
		t.Fatal(err)
	}
	return svg.Bytes()
}

func TestFairnessFigureForEveryKindOfAxis(t *testing.T) {
	for _, c := range []struct{ vary, want []string }{
		{nil, []string{"how P2 fares", "Bars are 95%", "P2: ping 800 ms"}},
		{[]string{"P1.ping=20:300:40"}, []string{"Damage share of P1", "P1.ping (ms)", "Bands are 95%", "P2: ping 800 ms"}},
		{[]string{"players.1.link.loss=5"}, []string{"Hit rate of P1", "(%)", "Bars are"}},
		{[]string{"netcode.interpolation=auto,50"}, []string{"Response time of P2", "auto", "Bars are"}},
		{[]string{"tick_rate=10,20", "P1.loss=0:9:1"}, []string{"how P1 fares", "P1.loss (%) = 0", "P1.loss (%) = 9", "6 of the 10 values"}},
	} {
		words := svgText(t, svgOf(t, fairnessFigure(inventedSummary(t, newSweep(t, oneThrow, 2, c.vary...)))))
		wantAll(t, words, append(c.want, "lockstep", "authority", "nothing to measure")...)
	}
}

func TestACurveFollowsItsRowFromLeftToRight(t *testing.T) {
	s := newSweep(t, oneThrow, 2, "P2.ping=300,100,200", "tick_rate=10,20")
	f := fairness{inventedSummary(t, s), s.Axes[0], s.Axes[1]}
	var got [][2]float64
	for _, p := range f.curve(headlines[2], 0, 1).points {
		got = append(got, [2]float64{p.x, p.mean})
	}
	if want := [][2]float64{{100, 300}, {200, 500}, {300, 100}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestALineDoesNotSpanAGap(t *testing.T) {
	measured := estimate{n: 1}
	c := curve{points: []curvePoint{{1, measured}, {2, measured}, {x: 3}, {4, measured}}}
	if got := c.stretches(); len(got) != 2 || len(got[0]) != 2 || got[1][0].x != 4 {
		t.Errorf("got %v", got)
	}
}

func TestAModelLooksTheSameInAnyCompany(t *testing.T) {
	both := newSweep(t, oneThrow, 1)
	alone := both
	alone.Models = both.Models[1:]
	first, second := fairness{summary: emptySummary(t, both)}.modelLook(0), fairness{summary: emptySummary(t, both)}.modelLook(1)
	if got := (fairness{summary: emptySummary(t, alone)}).modelLook(0); got.colour != second.colour || !slices.Equal(got.dashes, second.dashes) {
		t.Errorf("alone it looks like %v, and in company like %v", got, second)
	}
	if first.colour == second.colour || slices.Equal(first.dashes, second.dashes) || slices.Equal(first.shape, second.shape) {
		t.Error("two models share a colour, dashes or a marker")
	}
}

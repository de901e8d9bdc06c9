package reports

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

func emptySummary(t *testing.T, s Sweep) *summary {
	t.Helper()
	d, err := s.design()
	if err != nil {
		t.Fatal(err)
	}
	return newSummary(d, metricNames())
}

// invent adds a match in which P1 did nothing.
func invent(t *testing.T, totals *summary, at trial, p2 measure.Player) {
	t.Helper()
	match := playedMatch{trial: at}
	for _, row := range totals.matchRows(at, totals.scenario, measure.Result{Players: []measure.Player{{}, p2}}) {
		if err := match.addRow(totals.design, row); err != nil {
			t.Fatal(err)
		}
	}
	totals.add(match)
}

func inventAll(t *testing.T, s Sweep, p2 func(trial) measure.Player) *summary {
	t.Helper()
	totals := emptySummary(t, s)
	for at := range totals.trials(wholeSweep) {
		invent(t, totals, at, p2(at))
	}
	return totals
}

// inventedSummary gives P2 a response time of 100 ms times the point's index, and as many denied hits as that index.
func inventedSummary(t *testing.T, s Sweep) *summary {
	t.Helper()
	return inventAll(t, s, func(at trial) measure.Player {
		return measure.Player{DamageShare: float64(at.round % 2), ResponseMS: measure.Spread{Mean: 100 * float64(at.point), N: 1}, DeniedHits: at.point}
	})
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
		{[]string{"tick_rate=10,20", "P1.loss=0:9:1"}, []string{"how P1 fares", "P1.loss = 0%", "P1.loss = 9%", "6 of the 10 values"}},
	} {
		words := svgText(t, svgOf(t, inventedSummary(t, newSweep(t, oneThrow, 2, c.vary...)).sheetFigure(fairnessSheet)))
		wantAll(t, words, append(c.want, "lockstep", "authority", "nothing to measure")...)
	}
}

func TestACurveFollowsItsRowFromLeftToRight(t *testing.T) {
	s := newSweep(t, oneThrow, 2, "P2.ping=300,100,200", "tick_rate=10,20")
	f := inventedSummary(t, s).layOut(fairnessSheet)
	var got [][2]float64
	for _, p := range f.curve(response, f.rows[1], 0).points {
		got = append(got, [2]float64{p.x, p.Mean})
	}
	if want := [][2]float64{{100, 300}, {200, 500}, {300, 100}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestALineDoesNotSpanAGap(t *testing.T) {
	measured := stats.Estimate{N: 1}
	c := curve{points: []curvePoint{{1, measured}, {2, measured}, {x: 3}, {4, measured}}}
	if got := c.stretches(); len(got) != 2 || len(got[0]) != 2 || got[1][0].x != 4 {
		t.Errorf("got %v", got)
	}
}

func TestAModelLooksTheSameInAnyCompany(t *testing.T) {
	both := newSweep(t, oneThrow, 1)
	alone := both
	alone.Models = both.Models[1:]
	lines := func(s Sweep) []series { return emptySummary(t, s).layOut(fairnessSheet).rows[0].lines }
	first, second := lines(both)[0], lines(both)[1]
	if got := lines(alone)[0]; got.colour != second.colour || !slices.Equal(got.dashes, second.dashes) {
		t.Errorf("alone it looks like %v, and in company like %v", got, second)
	}
	if first.colour == second.colour || slices.Equal(first.dashes, second.dashes) || slices.Equal(first.shape, second.shape) {
		t.Error("two models share a colour, dashes or a marker")
	}
}

func TestTheAxesChooseTheFigures(t *testing.T) {
	for want, vary := range map[string][]string{
		"fairness disputes smoothness bandwidth":                  {"all.loss=0,5"},
		"fairness heatmap disputes smoothness bandwidth":          {"P2.ping=20,40", "P1.ping=20,40"},
		"fairness heatmap tradeoff disputes smoothness bandwidth": {"netcode.resend=true,false", "netcode.interpolation=50,100"},
	} {
		var names []string
		for _, e := range inventedSummary(t, newSweep(t, oneThrow, 2, vary...)).exhibits() {
			names = append(names, e.name)
			wantAll(t, svgText(t, svgOf(t, e.figure)), "one-throw", "lockstep", "authority")
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%v gives %s, want %s", vary, got, want)
		}
	}
}

func TestATradeOffFollowsItsSettingOnEitherAxis(t *testing.T) {
	for want, vary := range map[string][]string{
		"50:3 100:1 ": {"netcode.interpolation=100,50", "tick_rate=10,20"},
		"50:3 100:2 ": {"tick_rate=10,20", "netcode.interpolation=100,50"},
	} {
		totals := inventedSummary(t, newSweep(t, oneThrow, 2, vary...))
		path, got := totals.tradeOffs(totals.tunedAxis())[1], ""
		for _, stop := range path.stops {
			got += fmt.Sprint(stop.label, ":", stop.denied.Mean, " ")
		}
		if got != want || !strings.HasPrefix(path.title, "tick_rate = 20") {
			t.Errorf("%v: %s has %s, want %s", vary, path.title, got, want)
		}
	}
}

func TestBandwidthIsForEachSecondOfEachPoint(t *testing.T) {
	totals := inventAll(t, newSweep(t, oneThrow, 1, "duration=2s,4s"), func(trial) measure.Player { return measure.Player{BytesUp: 16_000} })
	if short, long := totals.estimate(upload, cell{0, 0}).Mean, totals.estimate(upload, cell{0, 1}).Mean; short != 4 || long != 2 {
		t.Errorf("16 kB between two players is %v and %v kB/s, want 4 and 2", short, long)
	}
}

func TestAKoreanNameIsSpelledOutInAPNGAndKeptInAnSVG(t *testing.T) {
	named := func(name string) (png []byte, svg string) {
		s := newSweep(t, oneThrow, 2)
		s.Scenario.Players[1].Name = name
		f := inventedSummary(t, s).sheetFigure(fairnessSheet)
		var out bytes.Buffer
		if err := f.writePNG(&out); err != nil {
			t.Fatal(err)
		}
		return out.Bytes(), svgText(t, svgOf(t, f))
	}
	korean, svg := named("민수")
	if latin, _ := named("MinSu"); !bytes.Equal(korean, latin) {
		t.Error("the PNG does not read MinSu")
	}
	wantAll(t, svg, "Damage share of 민수")
	if got, want := legible("가영 힣 한글 Ж名"), "GaYeong Hit HanGeul Ж[540D]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShortLabelsStayDistinct(t *testing.T) {
	for want, labels := range map[string][]string{
		"a.log b.log":     {"/home/logs/a.log", "/home/logs/b.log"},
		"1/a.log 2/a.log": {"1/a.log", "2/a.log"},
		"the-player-alice-ping.log the-player-bob-ping.log": {"logs/the-player-alice-ping.log", "logs/the-player-bob-ping.log"},
	} {
		if got := strings.Join(shortLabels(labels), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

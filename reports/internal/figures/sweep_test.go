package figures

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/systemfont"
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// sampleFigures gives P2 a response time of 100 ms times the point's index, and as many denied hits as that index.
func sampleFigures(t *testing.T, s sweep.Config) sweepFigures {
	t.Helper()
	return sweepFigures{reporttest.SummaryOf(t, s, func(at sweep.Trial) measure.Player {
		return measure.Player{DamageShare: float64(at.Round % 2), ResponseMS: measure.Spread{Mean: 100 * float64(at.Point), N: 1}, DeniedHits: at.Point, SurpriseHits: 9 - at.Point}
	})}
}

func svgOf(t *testing.T, f chart.Figure) []byte {
	t.Helper()
	var svg bytes.Buffer
	if err := f.WriteSVG(&svg); err != nil {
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
		{[]string{"tick_rate=10,20", "P1.loss=0:9:1"}, []string{"how P1 fares", "P1.loss = 0%", "P1.loss = 9%", "8 of the 10 values"}},
	} {
		words := reporttest.SVGText(t, svgOf(t, sampleFigures(t, reporttest.NewSweep(t, reporttest.OneThrow, 2, c.vary...)).groupFigure(sweep.Fairness)))
		reporttest.WantAll(t, words, append(c.want, "lockstep", "authority", "nothing to measure")...)
	}
}

func TestACurveFollowsItsRowFromLeftToRight(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.OneThrow, 2, "P2.ping=300,100,200", "tick_rate=10,20")
	f := sampleFigures(t, s).layOut(sweep.Fairness)
	var got [][2]float64
	for _, p := range f.curve(sweep.Response, f.rows[1], 0).Points {
		got = append(got, [2]float64{p.X, p.Mean})
	}
	if want := [][2]float64{{100, 300}, {200, 500}, {300, 100}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAModelLooksTheSameInAnyCompany(t *testing.T) {
	both := reporttest.NewSweep(t, reporttest.OneThrow, 1)
	alone := both
	alone.Models = both.Models[1:]
	lines := func(s sweep.Config) []series {
		return sweepFigures{reporttest.EmptySummary(t, s)}.layOut(sweep.Fairness).rows[0].lines
	}
	first, second := lines(both)[0], lines(both)[1]
	if got := lines(alone)[0]; got.Colour != second.Colour || !slices.Equal(got.Dashes, second.Dashes) {
		t.Errorf("alone it looks like %v, and in company like %v", got, second)
	}
	if first.Colour == second.Colour || slices.Equal(first.Dashes, second.Dashes) || slices.Equal(first.Shape, second.Shape) {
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
		for _, e := range OfSweep(sampleFigures(t, reporttest.NewSweep(t, reporttest.OneThrow, 2, vary...)).Summary) {
			names = append(names, e.Name)
			reporttest.WantAll(t, reporttest.SVGText(t, svgOf(t, e.Figure)), "one-throw", "lockstep", "authority")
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
		totals := sampleFigures(t, reporttest.NewSweep(t, reporttest.OneThrow, 2, vary...))
		path, got := totals.tradeOffs(totals.tunedAxis())[1], ""
		for _, stop := range path.points {
			got += fmt.Sprint(stop.label, ":", stop.x.Mean, " ")
		}
		if got != want || !strings.HasPrefix(path.title, "tick_rate = 20") {
			t.Errorf("%v: %s has %s, want %s", vary, path.title, got, want)
		}
	}
}

func TestAKoreanNameIsKeptInAnSVGAndSpelledOutInAPNGOnlyForWantOfAFont(t *testing.T) {
	named := func(name string) (png []byte, svg string) {
		s := reporttest.NewSweep(t, reporttest.OneThrow, 2)
		s.Scenario.Players[1].Name = name
		f := sampleFigures(t, s).groupFigure(sweep.Fairness)
		var out bytes.Buffer
		if err := f.WritePNG(&out); err != nil {
			t.Fatal(err)
		}
		return out.Bytes(), reporttest.SVGText(t, svgOf(t, f))
	}
	korean, svg := named("민수")
	latin, _ := named("MinSu")
	if hasFont := systemfont.Shape("민수", false) != nil; bytes.Equal(korean, latin) == hasFont {
		t.Errorf("the PNG reads MinSu: %v; the system has a font for Hangul: %v", !hasFont, hasFont)
	}
	reporttest.WantAll(t, svg, "Damage share of 민수")
}

func TestATradeOffShowsWhatItsSettingMoves(t *testing.T) {
	totals := sweepFigures{reporttest.SummaryOf(t, reporttest.NewSweep(t, reporttest.OneThrow, 2, "netcode.input_delay=0,100"), func(at sweep.Trial) measure.Player {
		moved := float64(at.Point * (1 - at.Model))
		return measure.Player{ResponseMS: measure.Spread{Mean: 50 + 100*moved, N: 1}, StallMS: 500 - 500*moved}
	})}
	words := reporttest.SVGText(t, svgOf(t, totals.tradeOffFigure(0)))
	reporttest.WantAll(t, words, "response time (ms)", "stalls (%)", "none of this under authority")
	reporttest.WantNone(t, words, "surprise")
}

func TestAModelKeepsItsColourInAnyCatalogAndItsHueInSeveralLines(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.OneThrow, 1, "P2.ping=20,40", "tick_rate=10,20,30")
	s.Models = s.Models[1:]
	own := chart.ModelStyle(s.Catalog, "authority").Colour
	if s.Catalog.Models = s.Models; chart.ModelStyle(s.Catalog, "authority").Colour != own {
		t.Error("the catalog changes a built-in model's colour")
	}
	for _, line := range (sweepFigures{reporttest.EmptySummary(t, s)}).layOut(sweep.Fairness).rows[0].lines {
		if c := line.Colour; c.R <= c.G || c.G <= c.B {
			t.Errorf("%v is no shade of the orange %v", c, own)
		}
	}
}

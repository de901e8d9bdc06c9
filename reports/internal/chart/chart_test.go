package chart

import (
	"testing"

	"github.com/synclab-dev/synclab/reports/internal/stats"
)

func TestALineDoesNotSpanAGap(t *testing.T) {
	measured := stats.Estimate{N: 1}
	c := Curve{Points: []CurvePoint{{1, measured}, {2, measured}, {X: 3}, {4, measured}}}
	if got := c.segments(); len(got) != 2 || len(got[0]) != 2 || got[1][0].X != 4 {
		t.Errorf("got %v", got)
	}
}

func TestWhatNoFontHasIsSpelledOut(t *testing.T) {
	if got, want := transliterate("가영 힣 한글 名"), "GaYeong Hit HanGeul [540D]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

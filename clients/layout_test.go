package clients

import (
	"testing"
)

func TestLayoutKeepsItsPartsApartAndInTheWindow(t *testing.T) {
	for width := 960.0; width <= 3840; width += 137 {
		for height := 540.0; height <= 2160; height += 91 {
			for rows := 1; rows <= 5; rows++ {
				size := vec{width, height}
				l := newLayout(size, rows)
				parts := []box{l.title, l.timeBar, l.legend, l.keys}
				for _, row := range l.rows {
					parts = append(parts, row.caption)
					for _, pane := range row.panes {
						parts = append(parts, pane.heading, pane.field)
						if pane.field.size().minus(l.rows[0].panes[0].field.size()).length() > 1e-6 {
							t.Fatalf("%v, %d rows: panes differ in size, so one camera gives two scales", size, rows)
						}
					}
				}
				for i, part := range parts {
					if min(part.size().x, part.size().y) < 12 || !(box{high: size}).holds(part) || overlapping(part, parts[:i]) > 0 {
						t.Fatalf("%v, %d rows: part %d at %v is too small, outside or over another", size, rows, i, part)
					}
				}
			}
		}
	}
}

func TestCaptionGoesWhereItLeavesTheLargerPanes(t *testing.T) {
	size := vec{baseWidth, baseHeight}
	if one := newLayout(size, 1).rows[0]; one.caption.high.y > one.panes[0].heading.low.y {
		t.Error("a lone row's caption is not above its panes")
	}
	if four := newLayout(size, 4).rows[0]; four.caption.high.x > four.panes[0].field.low.x {
		t.Error("with four rows, a caption is not beside its panes")
	}
}

func TestTimeBarMapsColumnsToShares(t *testing.T) {
	l := newLayout(vec{baseWidth, baseHeight}, 4)
	for x, want := range map[float64]float64{-50: 0, l.track().centre().x: 0.5, baseWidth: 1} {
		if got := l.shareOfTrack(x); got != want {
			t.Errorf("column %v is share %v, want %v", x, got, want)
		}
	}
}

package scene

import (
	"image"
	"testing"

	"github.com/synclab-dev/synclab/clients/internal/display"
)

func TestLayoutKeepsItsPartsApartAndInTheWindow(t *testing.T) {
	for width := 960.0; width <= 3840; width += 274 {
		for height := 540.0; height <= 2160; height += 182 {
			for _, c := range []contents{
				{blocks: 1, panes: 3}, {blocks: 2, panes: 3}, {blocks: 3, panes: 3}, {blocks: 4, panes: 3}, {blocks: 5, panes: 3},
				{blocks: 1, panes: 1}, {blocks: 1, panes: 9}, {blocks: 1, panes: 17},
			} {
				size := xy(width, height)
				c.lanes, c.sliders = c.blocks, true
				l := newLayout(size, c)
				parts := []box{l.title, l.timeline, l.sliders, l.command, l.marks, l.signs}
				for _, block := range l.blocks {
					parts = append(parts, block.caption)
					for _, pane := range block.panes {
						parts = append(parts, pane.heading, pane.field, pane.strip)
						if pane.field.Size().Minus(l.blocks[0].panes[0].field.Size()).Length() > 1e-6 {
							t.Fatalf("%v, %+v: panes differ in size, so one camera gives two scales", size, c)
						}
					}
				}
				checkApart(t, parts, size)
			}
		}
	}
}

func checkApart(t *testing.T, parts []box, size vec) {
	t.Helper()
	for i, part := range parts {
		if min(part.Size().X, part.Size().Y) < 12 || !(box{High: size}).Holds(part) || overlapping(part.Grow(-1e-6), parts[:i]) > 0 {
			t.Fatalf("%v: part %d of %d at %v is too small, outside or over another", size, i, len(parts), part)
		}
	}
}

func TestCaptionGoesWhereItLeavesTheLargerPanes(t *testing.T) {
	size := xy(baseWidth, baseHeight)
	if one := newLayout(size, contents{blocks: 1, panes: 3}).blocks[0]; one.caption.High.Y > one.panes[0].heading.Low.Y {
		t.Error("a lone model's caption is not above its panes")
	}
	if enlarged := newLayout(size, contents{blocks: 1, panes: 1}).blocks[0]; enlarged.caption.High.X > enlarged.panes[0].field.Low.X {
		t.Error("an enlarged pane's caption is not beside it")
	}
	if four := newLayout(size, contents{blocks: 4, panes: 3}).blocks; four[1].caption.Low.Y != four[0].caption.Low.Y {
		t.Error("four models do not share two rows")
	}
}

func TestTimelineMapsColumnsToShares(t *testing.T) {
	track := newLayout(xy(baseWidth, baseHeight), contents{blocks: 4, panes: 3, lanes: 4}).track()
	for x, want := range map[float64]float64{-50: 0, track.Centre().X: 0.5, baseWidth: 1} {
		if got := shareAcross(track, x); got != want {
			t.Errorf("column %v is share %v, want %v", x, got, want)
		}
	}
}

func TestTilesKeepApartAndOnTheMonitor(t *testing.T) {
	for _, monitor := range []image.Point{small, {1366, 768}, large, {1080, 1920}} {
		for count := 2; count <= 17; count++ {
			var parts []box
			for _, place := range tile(count, monitor, perScreen.baseSize()) {
				parts = append(parts, box{Low: display.SizeOf(place.Min), High: display.SizeOf(place.Max)})
			}
			if checkApart(t, parts, display.SizeOf(monitor)); len(parts) != count {
				t.Fatalf("%d tiles for %d windows", len(parts), count)
			}
		}
	}
	if three := tile(3, large, perScreen.baseSize()); three[0].Min.Y != three[2].Min.Y {
		t.Errorf("three screens are not side by side: %v", three)
	}
}

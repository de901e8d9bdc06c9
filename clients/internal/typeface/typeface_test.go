package typeface

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/synclab-dev/synclab/clients/internal/display"
)

func TestWrapKeepsANumberWithItsUnit(t *testing.T) {
	f := New(display.Font{Size: 12.5})
	got := f.Wrap("striking P1 at 346 ms; P1", f.Width("striking P1 at 346"))
	if want := []string{"striking P1 at", "346 ms; P1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHangulIsDrawnAsItselfWithinItsWidth(t *testing.T) {
	if !Drawable("민수") {
		t.Skip("no font has Hangul; Debian's fonts-nanum does")
	}
	f := New(display.Font{Size: 20})
	drawn := func(text string) *image.RGBA {
		picture := image.NewRGBA(image.Rect(0, 0, 200, 40))
		f.Draw(picture, image.Pt(10, 25), text, color.RGBA{A: 0xff})
		return picture
	}
	picture, right := drawn("P 민수"), 0
	for i := 3; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] > 0 {
			right = max(right, i%picture.Stride/4)
		}
	}
	if end := 10 + int(f.Width("P 민수")); right > end || right < end-4 {
		t.Errorf("the ink ends at %d, and the text at %d", right, end)
	}
	if slices.Equal(picture.Pix, drawn("P 지수").Pix) {
		t.Error("two names look the same")
	}
	if got := f.Shorten("가나다라마바사", f.Width("가나다"+Ellipsis)+1); got != "가나다"+Ellipsis {
		t.Errorf("shortened to %q", got)
	}
}

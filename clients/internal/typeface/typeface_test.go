package typeface

import (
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

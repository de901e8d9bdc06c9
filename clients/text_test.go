package clients

import (
	"slices"
	"testing"
)

func TestWrapKeepsANumberWithItsUnit(t *testing.T) {
	f := newFaces(1).body
	got := f.wrap("striking P1 at 346 ms; P1", f.width("striking P1 at 346"))
	if want := []string{"striking P1 at", "346 ms; P1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

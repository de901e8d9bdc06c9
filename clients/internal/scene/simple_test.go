package scene

import (
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/clients/internal/fixture"
)

func TestAWindowOpensOnOneModelWithTheGridAKeyAway(t *testing.T) {
	s := replayOf(fixture.Recorded(t, models, "spear")...)
	w := NewWatcher(s, WatchOptions{Sliders: slidersOf(s)})
	w.Resize(small)
	w.Redraw()
	words, regions := w.do(), w.Regions()
	if len(regions.Panes) != 1 || len(regions.Panes[0]) != 2 || len(regions.Sliders) != 1 || !strings.Contains(words, "P2 ping") {
		t.Errorf("it opens on %+v, and reads %q", regions, words)
	}
	checkLegible(t, s, w.picture)

	if words := w.do(click(w.picture.layout.play.Centre())); !w.paused || !strings.Contains(words, "Play") {
		t.Errorf("after a click on Pause, it reads %q", words)
	}
	if words := w.do(click(w.picture.layout.modelButton(authorityRow, len(models)).Centre())); !strings.Contains(words, "P2 misses") {
		t.Errorf("authority reads %q", words)
	}
	if words := w.do(key("Digit3"), key("Digit9")); !strings.Contains(words, "P1 had got away") || !strings.HasSuffix(w.commandLine(), "--model rollback") {
		t.Errorf("rollback reads %q, from %q", words, w.commandLine())
	}
	if w.do(key(KeyG)); len(w.Regions().Panes) != len(models) || len(w.Regions().Sliders) != 7 {
		t.Errorf("the grid has %+v", w.Regions())
	}
	if words := w.do(key(KeyG)); !strings.Contains(words, "ping · rollback") || strings.Contains(words, "Confirmed") {
		t.Errorf("back from the grid, it reads %q", words)
	}
}

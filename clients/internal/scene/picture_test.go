package scene

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/clients/internal/raster"
	"github.com/synclab-dev/synclab/clients/internal/typeface"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/recording"
)

var small, large = image.Pt(1280, 720), image.Pt(1920, 1080)

// The panes of a model, from the left.
const leftPane, confirmedPane, rightPane = 0, 1, 2

func drawn(s *Replay, size image.Point) *picture {
	p := newPicture(s, size)
	p.draw(s)
	return p
}

func drawnAt(r *recording.Tape, at time.Duration) *picture {
	s := replayOf(r)
	s.seek(at)
	return drawn(s, small)
}

// read returns the words within an area.
func (p *surface) read(area box) string {
	var texts []string
	for _, l := range p.labels {
		if area.Grow(1).Holds(l.area) {
			texts = append(texts, l.text)
		}
	}
	return strings.Join(texts, " ")
}

func (p *picture) pane(side int) box { return p.layout.blocks[0].panes[side].field }

func (p *surface) pixels() *image.RGBA { return new(raster.Rasteriser).Draw(p.list) }

func (p *surface) count(ink color.RGBA, area box) (pixels int) {
	r, drawn := area.Pixels(), p.pixels()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if drawn.RGBAAt(x, y) == ink {
				pixels++
			}
		}
	}
	return pixels
}

// checkText fails if any text is shortened, outside the window or over other text.
func checkText(t *testing.T, p *surface, at time.Duration) {
	t.Helper()
	for i, l := range p.labels {
		if strings.HasSuffix(l.text, typeface.Ellipsis) || !l.area.Pixels().In(p.clip) {
			t.Fatalf("%v at %v: %q is cut off", p.list.Size, at, l.text)
		}
		for _, other := range p.labels[:i] {
			if l.area.Grow(-0.01).Overlaps(other.area) {
				t.Fatalf("%v at %v: %q overlaps %q", p.list.Size, at, l.text, other.text)
			}
		}
	}
}

// checkLegible also fails if a pane leaves a body unnamed.
func checkLegible(t *testing.T, s *Replay, p *picture) {
	t.Helper()
	checkText(t, &p.surface, s.at)
	for row, r := range s.shownTapes() {
		for side, viewer := range s.viewers() {
			words := p.read(p.layout.blocks[row].panes[side].field)
			for seat, body := range paneStateAt(s.tapes[r], viewer, s.at).Bodies {
				name := s.roster.Name(game.Seat(seat))
				named := strings.Contains(words, name+" ♥") || strings.Contains(words, name+" dead")
				if body.Present && !named && (!s.roster.painted() || !strings.Contains(words, name)) {
					t.Fatalf("%v at %v: %s has no name among %q", p.list.Size, s.at, name, words)
				}
			}
		}
	}
}

func TestPanesSayWhatEachScreenShows(t *testing.T) {
	p := drawnAt(skirmish(stall(0, 400*ms, 500*ms, 1)), 450*ms)
	for side, want := range [...][2]string{
		{"P1's screen  · 200 ms ping · staged", "waiting for P2 P1 ♥9 hit −1 P2 ♥10"},
		{"Confirmed world  · tick 4 · staged", "P1 ♥9 hit −1 P2 ♥10"},
		{"P2's screen  · 400 ms ping · staged", "P1 ♥10 P2 ♥10"},
	} {
		if got := [2]string{p.read(p.layout.blocks[0].panes[side].heading), p.read(p.pane(side))}; got != want {
			t.Errorf("pane %d reads %q, want %q", side, got, want)
		}
	}
}

func TestTheDeadAndTheAbsentAreNamed(t *testing.T) {
	s := field(game.At(0, 0), game.At(0, 140), game.At(300, 0))
	s.Rules["hp"], s.Players[1].Leaves, s.Players[2].Joins = game.Value{Count: 1}, time.Second, 2*time.Second
	s.Monsters = []game.Monster{{Name: "Wolf", Route: []game.Point{game.At(300, 140)}}}
	tape := staged(s, orders{1: {order(1, spear.Throw, 0, 0)}, 10: {order(1, game.Leave, 0, 0)}})
	view := replayOf(tape, tape)
	view.left, view.right = 2, 1
	view.seek(1500 * ms)
	p := drawn(view, small)
	for side, want := range [...]string{"no world to show yet", "absent: P2, P3 P1 dead Wolf ♥1", "P2 has left"} {
		if got := p.read(p.pane(side)); got != want {
			t.Errorf("pane %d reads %q, want %q", side, got, want)
		}
	}
}

func TestShapesAreDrawnWhereTheWorldHasThem(t *testing.T) {
	walled := field(game.At(0, 200), game.At(400, 400))
	walled.Arena = maze(t)
	for name, c := range map[string]struct {
		r       *recording.Tape
		at      time.Duration
		ink     color.RGBA
		on, off game.Point
	}{
		"a body":         {skirmish(), 0, pale(seatInk(1), 0.8), game.At(0, 170), game.At(100, 170)},
		"a flying spear": {skirmish(), 440 * ms, seatInk(1), game.At(0, 72), game.At(0, 57)},
		"a struck spear": {skirmish(), 1100 * ms, alarmInk, game.At(0, 55), game.At(0, -55)},
		// P2's screen has P1 at x = 30, and the confirmed world at 50.
		"a ghost": {skirmish(), 1500 * ms, seatInk(0), game.At(99, 0), game.At(115, 0)},
		"a goal":  {skirmish(), 1500 * ms, seatInk(0), game.At(150, 0), game.At(170, 0)},
		"a wall":  {staged(walled, nil), 0, wallInk, game.At(200, 0), game.At(0, 0)},
	} {
		s := replayOf(c.r)
		s.seek(c.at)
		p := drawn(s, large)
		viewport := p.viewportFor(s.roster, s.camera.framing(c.at), p.pane(rightPane))
		near := func(at game.Point) int { return p.count(c.ink, display.Around(viewport.show(at), xy(12, 12))) }
		if near(c.on) == 0 || near(c.off) > 0 {
			t.Errorf("%s has %d pixels at %v, and %d at %v where it is not", name, near(c.on), c.on, near(c.off), c.off)
		}
	}
}

func TestAHuddleOfSixteenIsLegible(t *testing.T) {
	var starts []game.Point
	for i := range 16 {
		starts = append(starts, game.At(i%4*30, i/4*30))
	}
	r := staged(field(starts...), orders{1: {order(0, spear.Throw, 90, 90), order(5, spear.Move, 900, 900)}}, stall(0, 0, time.Second, 1, 2, 3, 4, 5))
	s := replayOf(r, r, r, r)
	s.seek(400 * ms)
	for _, size := range []image.Point{small, large} {
		p := drawn(s, size)
		checkLegible(t, s, p)
		if words := p.read(p.pane(leftPane)); !strings.Contains(words, "waiting for P2, P3 and 3 more") {
			t.Errorf("the stalled pane reads %q", words)
		}
	}
}

func TestAnyNameIsDrawnAsOneShortDistinctLine(t *testing.T) {
	s := field(game.At(0, 0), game.At(0, 140), game.At(200, 0), game.At(200, 140), game.At(400, 0), game.At(400, 140))
	want := []string{"WWWWWWWW…#1", "WWWWWWWW…#2", "<b>%s&", "a b [31m#4", "Player#5", "Zoë"}
	for i, name := range []string{strings.Repeat("W", 99), strings.Repeat("W", 98), "<b>%s&", "a\nb\x1b[31m\u202e", "\U00013000\U0001B170", "Zoë"} {
		s.Players[i].Name = name
	}
	r := staged(s, nil)
	view := replayOf(r, r, r, r)
	for seat, player := range view.roster.Players {
		if player.Name != want[seat] {
			t.Errorf("seat %d is drawn as %q, want %q", seat, player.Name, want[seat])
		}
	}
	view.left, view.right = 2, 3
	checkLegible(t, view, drawn(view, small))
}

func TestAFailedMatchAndASqueezedPictureStillDraw(t *testing.T) {
	s := replayOf(unplayed("nobody\nconnected"), skirmish())
	s.seek(450 * ms)
	for _, size := range []image.Point{{1, 1}, {40, 900}, {900, 40}, {300, 200}} {
		drawn(s, size).pixels()
	}
	if p := drawn(s, small); !strings.Contains(p.read(p.layout.blocks[0].caption), "The match failed: nobody connected") {
		t.Errorf("the caption reads %q", p.read(p.layout.blocks[0].caption))
	}
}

func TestTextThatCannotFitSaysSo(t *testing.T) {
	p := newSurface(small, 1)
	area := box{High: xy(100, 2.5*p.body.Height)}
	p.paragraph(strings.Repeat("many words ", 20), p.body, mainInk, &area)
	tooWide := func(l label) bool { return l.area.High.X > 100 }
	if len(p.labels) != 2 || !strings.HasSuffix(p.labels[1].text, typeface.Ellipsis) || slices.ContainsFunc(p.labels, tooWide) {
		t.Errorf("set %q", p.read(box{High: xy(baseWidth, baseHeight)}))
	}
}

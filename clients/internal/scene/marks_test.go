package scene

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/clients/internal/fixture"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/recording"
)

func TestTheSpearIsExplainedAsP1IsHit(t *testing.T) {
	s := replayOf(fixture.Recorded(t, models, "spear")...)
	s.seek(1050 * ms)
	p := drawn(s, small)
	block := p.layout.blocks[rollbackRow]
	for want, area := range map[string]box{
		"latest throw:  P2 hits P1":         block.caption,
		"P1 had got away on its own screen": block.caption,
		"where P1 stood 670 ms earlier":     block.caption,
		"P1's screen  · 400 ms ping":        block.panes[leftPane].heading,
		"surprise hit −1":                   block.panes[leftPane].field,
		"P1, rewound 670 ms":                block.panes[confirmedPane].field,
		"P2 misses":                         p.layout.blocks[authorityRow].caption,
	} {
		if got := p.read(area); !strings.Contains(got, want) {
			t.Errorf("%q is missing from %q", want, got)
		}
	}
	for row, want := range map[int]bool{rollbackRow: true, authorityRow: false} {
		field := p.layout.blocks[row].panes[confirmedPane].field
		start := display.Around(p.viewportFor(s.roster, s.camera.framing(s.at), field).show(game.At(-20, 0)), xy(12, 12))
		if hatched := p.count(ground, start) < 120; hatched != want {
			t.Errorf("under %s, a rewound body at P1's start: %v", s.tapes[row].Model, hatched)
		}
	}
}

func TestEachMarkIsNamedInItsPaneWhenItHappens(t *testing.T) {
	tapes := slices.Concat(fixture.Recorded(t, models, "cover", "duration", "6s"), fixture.Recorded(t, models, "duel", "duration", "8s", "netcode.max_rewind", "50ms",
		"netcode.warp_distance", "30", "all.bot.reaction", "150ms", "faults", "[{at: 2s, for: 700ms, node: P2, outage: both}]"))
	for kind, want := range map[recording.MarkKind]string{
		recording.Hurt: "hit", recording.Corrected: "corrected", recording.Warped: "warped", recording.Stalled: "stalled",
		recording.Refused: "refused: ", recording.Rewound: ", rewound ", recording.Denied: "denied hit",
		recording.Surprised: "surprise hit", recording.SurprisedInCover: "hit in cover",
	} {
		found := false
		for _, tape := range tapes {
			i := slices.IndexFunc(tape.Marks, func(m recording.Mark) bool { return m.Kind == kind })
			if i < 0 {
				continue
			}
			found = true
			mark := tape.Marks[i]
			side := slices.Index([]game.Seat{0, game.Nobody, 1}, mark.Screen)
			p := drawnAt(tape, mark.At)
			if got := p.read(p.pane(side)); !strings.Contains(got, want) && (kind != recording.Stalled || !strings.Contains(got, "waiting for")) {
				t.Errorf("%s at %+v: %q is missing from %q", tape.Model, mark, want, got)
			}
			// A stall is marked as it ends, and shown all along.
			p = drawnAt(tape, mark.At-time.Microsecond)
			if got := p.read(p.pane(side)); kind != recording.Stalled && strings.Contains(got, want) {
				t.Errorf("%s before %+v: the pane already reads %q", tape.Model, mark, got)
			}
		}
		if !found {
			t.Errorf("nothing was %q", want)
		}
	}
}

func TestAStripShowsACommandCrossAndALossStop(t *testing.T) {
	clean, cut := fixture.Recorded(t, models, "spear")[authorityRow], fixture.Recorded(t, models, "spear", "faults", "[{at: 0s, for: 1s, node: P1, outage: up}]")[authorityRow]
	// P1's move leaves at 50 ms and takes 200. The hub is at the right.
	for at, third := range map[time.Duration]int{60 * ms: 0, 150 * ms: 1, 240 * ms: 2} {
		p := drawnAt(clean, at)
		strip := p.layout.blocks[0].panes[leftPane].strip
		if p.count(seatInk(0), strip.Cell(third, 3, 1, vec{})) == 0 || p.count(alarmInk, strip) > 0 {
			t.Errorf("at %v the command is not in third %d of the strip, or something is lost", at, third+1)
		}
	}
	p := drawnAt(cut, 240*ms)
	strip := p.layout.blocks[0].panes[leftPane].strip
	if p.count(seatInk(0), strip.Cell(2, 3, 1, vec{})) > 0 || p.count(alarmInk, strip.Cell(1, 3, 1, vec{})) == 0 {
		t.Error("a lost command did not stop half-way, as a cross")
	}
}

func TestTheTimelineMarksAHitInItsModelsLane(t *testing.T) {
	s := replayOf(fixture.Recorded(t, models, "spear")...)
	p := drawn(s, large)
	track := p.layout.track()
	for row := range s.tapes {
		lane := track.CutTop(laneHeight * p.zoom)
		at500 := display.Around(xy(s.column(lane, 500*ms), lane.Centre().Y), xy(6, 6))
		if (p.count(alarmInk, at500) > 0) != (row == rollbackRow) || (p.count(alarmInk, lane) > 0) == (row == authorityRow) {
			t.Errorf("the lane of %s has the wrong hits", s.tapes[row].Model)
		}
	}
}

func TestNoTwoIconsShareAShape(t *testing.T) {
	shapes := map[string]icon{}
	for i := noIcon; i < iconCount; i++ {
		p := newSurface(image.Pt(16, 16), 1)
		p.fill(p.bounds(), ground)
		p.drawIcon(i, xy(8, 8))
		var shape []byte
		for pixel := range slices.Chunk(p.pixels().Pix, 4) {
			shape = append(shape, min(pixel[0], pixel[1], pixel[2])/200)
		}
		if other, taken := shapes[string(shape)]; taken {
			t.Errorf("without colour, %q looks like %q", iconNames[i], iconNames[other])
		}
		shapes[string(shape)] = i
	}
}

func TestBuiltInsAreLegibleThroughout(t *testing.T) {
	for name, length := range map[string]string{"spear": "3s", "cover": "12s", "maze": "9s", "brawl": "12s", "fight": "6s"} {
		tapes := fixture.Recorded(t, models, name, "duration", length)
		grid, lone, enlarged := replayOf(tapes...), replayOf(tapes[rollbackRow]), replayOf(tapes...)
		enlarged.enlarged, enlarged.focus = true, paneName{rollbackRow, 0}
		for _, s := range []*Replay{grid, lone, enlarged} {
			s.sliders = slidersOf(s)
			for _, size := range []image.Point{small, large} {
				p := newPicture(s, size)
				for s.at = 0; s.at < s.length; s.at += s.length / 11 {
					p.draw(s)
					checkLegible(t, s, p)
				}
			}
		}
	}
}

func TestAMatchThatEndsBeforeTheOthersSaysSo(t *testing.T) {
	s := replayOf(fixture.Recorded(t, models, "duel", "duration", "1s")[rollbackRow], fixture.Recorded(t, models, "duel", "duration", "3s")[authorityRow])
	s.seek(2 * time.Second)
	p := drawn(s, small)
	for row, want := range []bool{true, false} {
		if got := p.read(p.layout.blocks[row].panes[leftPane].field); strings.Contains(got, "ended") != want {
			t.Errorf("row %d says %q", row, got)
		}
	}
}

func TestPanesHaveThePingAndThePacketsThatTheirModelWaitsFor(t *testing.T) {
	tapes := fixture.Recorded(t, models, "spear", "paths.all.ping", "120")
	for row, want := range map[int][2]string{0: {"120 ms direct", "P1 P2"}, authorityRow: {"400 ms ping", "P1 server"}} {
		p := drawnAt(tapes[row], time.Second)
		pane := p.layout.blocks[0].panes[leftPane]
		if heading, ends := p.read(pane.heading), p.read(pane.strip); !strings.Contains(heading, want[0]) || ends != want[1] {
			t.Errorf("%s reads %q and %q, want %q", tapes[row].Model, heading, ends, want)
		}
	}
	// Both strips have P1's command, going from left to right.
	for at := time.Duration(0); at < time.Second; at += 10 * ms {
		for _, packet := range tapes[0].MomentAt(at).Packets {
			if packet.Direct && packet.Seat == 0 && packet.Load == recording.Commands {
				p := drawnAt(tapes[0], packet.Sent+10*ms)
				for _, side := range []int{leftPane, rightPane} {
					strip := p.layout.blocks[0].panes[side].strip
					if p.count(seatInk(0), strip.Cell(0, 2, 1, vec{})) == 0 || p.count(seatInk(0), strip.Cell(1, 2, 1, vec{})) > 0 {
						t.Errorf("strip %d does not have the command in its left half alone", side)
					}
				}
				return
			}
		}
	}
	t.Error("no command took the path")
}

func TestAPathsSliderIsShownWithItsTwoPlayers(t *testing.T) {
	sliders := []Slider{{Seat: 0, Direct: true, Peer: 1}, {Seat: 2, Direct: true, Peer: 0}, {Seat: 1, Direct: true, Peer: 2}}
	if placed := placeSliders(sliders, 0, 2, box{}, 1); len(placed) != 1 || placed[0].Slider != &sliders[1] {
		t.Errorf("it shows %+v", placed)
	}
}

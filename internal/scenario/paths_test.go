package scenario

import (
	"reflect"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/game"
)

const threeBots = "players: [{bot: {}}, {bot: {}}, {bot: {}, frame_rate: 144, netcode: {input_delay: 2f}}]\npaths: [{between: [P3, P1], link: {ping: 80, loss: 1}}]\n"

func TestPathsAndAPlayersOwnValuesAreReadAndWrittenBack(t *testing.T) {
	s := parse(t, threeBots, overrides("paths.all.ping=40;netcode.resend=false;tick_rate=20")...)
	link := Link{Ping: 40 * ms}
	want := []Path{{[2]game.Seat{2, 0}, Link{Ping: 40 * ms, Loss: 10_000}}, {[2]game.Seat{0, 1}, link}, {[2]game.Seat{1, 2}, link}}
	if !reflect.DeepEqual(s.Paths, want) || !reflect.DeepEqual(parse(t, s.Text()).Paths, want) {
		t.Errorf("the paths are %+v in\n%s", s.Paths, s.Text())
	}
	own := game.Values{"resend": {}, "input_delay": {Ticks: 2, Time: 100 * ms}}
	if !reflect.DeepEqual(s.NetcodeOf(2), own) || len(s.NetcodeOf(0)) != 1 || s.FrameRateOf(2) != 144 || s.FrameRateOf(0) != 60 {
		t.Errorf("P3 has %+v, and P1 %+v", s.Players[2], s.Players[0])
	}
}

func TestAPathFollowsItsPlayersToTheirSeats(t *testing.T) {
	s := parse(t, threeBots).Seated(2)
	if ends := s.Paths[0].Between; ends == [2]game.Seat{2, 0} || s.Players[ends[0]].Name != "P3" || s.Players[ends[1]].Name != "P1" {
		t.Errorf("it is between seats %v", ends)
	}
}

func TestBadPathsAreRefused(t *testing.T) {
	for set, want := range map[string]string{
		"paths=[{link: {ping: 1}}]":                        "a path joins two players",
		"paths=[{between: [P1, P1]}]":                      "a path joins two players",
		"paths=[{between: [P1]}]":                          "two players, as in [P1, P2]",
		"paths=[{between: [P1, P9]}]":                      "P9",
		"paths=[{between: [P1, P2]}, {between: [P2, P1]}]": "have a path already",
		"paths.all.pnig=3":                                 "ping",
		"P1.netcode.timeout=1s":                            "is the same for every player",
	} {
		if _, err := parse(t, threeBots).With(testCatalog(), overrides(set)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", set, err, want)
		}
	}
}

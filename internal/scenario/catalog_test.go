package scenario

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/netcode"
)

var games = []*game.Game{spear.Game()}

// testCatalog has a setting of every kind, and a counter that only one model keeps.
func testCatalog() Catalog {
	second := game.Value{Time: time.Second}
	return Catalog{
		Models: []netcode.Model{
			{
				Name: "lockstep", Counters: []string{"resyncs"},
				Settings: netcode.CommonSettings(game.Setting{Name: "input_delay", PerPlayer: true, AllowAuto: true, Max: second}),
			},
			{
				Name: "authority", Counters: []string{"resyncs", "dropped_ticks"},
				Settings: netcode.CommonSettings(
					game.Setting{Name: "max_rewind", Max: second},
					game.Setting{Name: "warp_distance", Kind: game.LengthSetting, Max: game.Value{Length: game.MaxLength}},
				),
			},
		},
		Games:      games,
		Metrics:    []string{"hits_taken", "damage_share", "response_ms.p99", "x"},
		RunFigures: []string{"ticks", "desync.tick"},
	}
}

func parse(t *testing.T, text string, overrides ...Override) *Scenario {
	t.Helper()
	s, err := Parse("test.yaml", []byte(text), testCatalog(), overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestPickReturnsEachNamedModelOnceInTheOrderGiven(t *testing.T) {
	for names, want := range map[string][]string{
		"": {"lockstep", "authority"}, "all": {"lockstep", "authority"}, "authority lockstep authority": {"authority", "lockstep"},
	} {
		picked, err := testCatalog().Pick(strings.Fields(names))
		if got := (Catalog{Models: picked}).modelNames(); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", names, got, err)
		}
	}
	if _, err := testCatalog().Pick([]string{"lokstep"}); err == nil || !strings.Contains(err.Error(), "did you mean lockstep?") {
		t.Errorf("got %v", err)
	}
}

func TestSettingsAreDescribedAsAUserWritesThem(t *testing.T) {
	delay := game.Setting{AllowAuto: true, Default: game.Value{Auto: true}, Max: game.Value{Time: 1500 * ms}}
	for want, setting := range map[string]game.Setting{
		"true; true or false": netcode.Resend, "steer; steer, snap or free": netcode.ClockSync, "auto; 0s to 1500ms or auto": delay,
	} {
		if initial, allowed := DescribeSetting(setting); initial+"; "+allowed != want {
			t.Errorf("got %s; %s, want %s", initial, allowed, want)
		}
	}
}

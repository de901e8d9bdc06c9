package scenario

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/sim"
	"github.com/synclab-dev/synclab/netcode"
)

// testCatalog has a setting of every kind, and a counter that only one model keeps.
func testCatalog() Catalog {
	second := netcode.Value{Time: time.Second}
	return Catalog{
		Models: []netcode.Model{
			{
				Name: "lockstep", Counters: []string{"resyncs"},
				Settings: netcode.CommonSettings(netcode.Setting{Name: "input_delay", AllowAuto: true, Max: second}),
			},
			{
				Name: "authority", Counters: []string{"resyncs", "dropped_ticks"},
				Settings: netcode.CommonSettings(
					netcode.Setting{Name: "max_rewind", Max: second},
					netcode.Setting{Name: "warp_distance", Kind: netcode.LengthSetting, Max: netcode.Value{Length: sim.MaxLength}},
				),
			},
		},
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
	delay := netcode.Setting{AllowAuto: true, Default: netcode.Value{Auto: true}, Max: netcode.Value{Time: 1500 * ms}}
	for want, setting := range map[string]netcode.Setting{
		"true; true or false": netcode.Resend, "steer; steer or snap": netcode.ClockSync, "auto; 0s to 1500ms or auto": delay,
	} {
		if initial, allowed := DescribeSetting(setting); initial+"; "+allowed != want {
			t.Errorf("got %s; %s, want %s", initial, allowed, want)
		}
	}
}

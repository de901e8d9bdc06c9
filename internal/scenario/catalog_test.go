package scenario

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/netcode"
	"github.com/synclab-dev/synclab/internal/sim"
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

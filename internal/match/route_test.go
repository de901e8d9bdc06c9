package match

import (
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netsim"
)

func TestARouteHasItsDirectionsLinkUnderEveryFault(t *testing.T) {
	const ms = time.Millisecond
	s, err := scenario.Parse("test", []byte(`
players: [{link: {duplicate: 100%, up: {delay: 10, rate: 100kbit}, down: {delay: 50}}}, {}]
faults:
  - {at: 1s, for: 1s, node: P1, outage: up}
  - {at: 4s, over: 2s, node: P1, link: {ping: 220}}
`), catalog)
	if err != nil {
		t.Fatal(err)
	}
	up, down := newRoute(s, 0, scenario.Up, 1), newRoute(s, 0, scenario.Down, 2)
	twice := func(at time.Duration) netsim.Delivery {
		return netsim.Delivery{Arrival: at, Duplicated: true, CopyArrival: at}
	}
	// With its headers, a packet takes 10 ms to send at that rate.
	for _, c := range []struct {
		at       time.Duration
		up, down netsim.Delivery
	}{
		{0, twice(20 * ms), twice(50 * ms)},
		{1000 * ms, netsim.Delivery{Arrival: 1020 * ms, Lost: true}, twice(1050 * ms)},
		{5000 * ms, twice(5070 * ms), twice(5080 * ms)},
		{7000 * ms, twice(7120 * ms), twice(7110 * ms)},
	} {
		if gotUp, gotDown := up.carry(c.at, 97), down.carry(c.at, 97); gotUp != c.up || gotDown != c.down {
			t.Errorf("at %v: %+v up and %+v down", c.at, gotUp, gotDown)
		}
	}
}

package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/netcode"
)

// everyPhase has P1 press 200 times, at intervals that share no factor with a frame or a tick.
func everyPhase() string {
	var presses []string
	for i := range 200 {
		presses = append(presses, fmt.Sprintf("{at: %dus, move: [%d, 500]}", 50_000+i*37_313, 300+i%2*400))
	}
	return "duration: 9s\nplayers: [{link: {ping: 40}, script: [" + strings.Join(presses, ", ") + "]}, {link: {ping: 40}}]"
}

func TestLocalLatencyIsHalfAtTheHandAndHalfAtTheEye(t *testing.T) {
	under(t, models(), func(t *testing.T, model netcode.Model) {
		plain := perform(t, staged(t, everyPhase()), model, 1).Players
		for set, want := range map[string][2]float64{"P1.local_latency=60": {60, 30}, "P2.local_latency=60": {0, 30}} {
			got := perform(t, staged(t, everyPhase(), set), model, 1).Players
			response, notice := got[0].ResponseMS.Mean-plain[0].ResponseMS.Mean, got[1].NoticeMS.Mean-plain[1].NoticeMS.Mean
			if !near(response, want[0], 1.5) || !near(notice, want[1], 1.5) || got[0].ResponseMS.N != 200 {
				t.Errorf("%s adds %.1f ms of response and %.1f of notice, want %v", set, response, notice, want)
			}
			if !near(got[0].ClockErrorMS, plain[0].ClockErrorMS, 0.5) {
				t.Errorf("%s takes the clock's error from %v to %v ms", set, plain[0].ClockErrorMS, got[0].ClockErrorMS)
			}
		}
	})
}

func TestEachStageOfThePipelineTakesItsFrames(t *testing.T) {
	const frame = 1000.0 / 60
	measured := func(model, pipeline string) (response, notice float64) {
		players := perform(t, staged(t, everyPhase(), "pipeline="+pipeline, "netcode.interpolation=2f"), modelNamed(model), 1).Players
		return players[0].ResponseMS.Mean, players[1].NoticeMS.Mean
	}
	response, notice := measured("rollback", "{}")
	// A predicted press passes only the display. Another's leaves with one picture, and shows with another.
	for pipeline, frames := range map[string][2]float64{"{buffer: 2}": {0, 2}, "{apply: 1}": {0, 1}, "{display: 1}": {1, 2}} {
		if r, n := measured("rollback", pipeline); !near(r-response, frames[0]*frame, 1) || !near(n-notice, frames[1]*frame, 1) {
			t.Errorf("%s adds %.1f ms of response and %.1f of notice, want %v frames", pipeline, r-response, n-notice, frames)
		}
	}
	under(t, models(), func(t *testing.T, model netcode.Model) {
		s := staged(t, badDay(1, 4), "pipeline={buffer: 1, apply: 1, display: 0.5}", "P1.local_latency=80", "P3.leaves=4s", "P3.script=[]")
		p := perform(t, s, model, 1)
		must(t, p.unactedCommand(), p.unsettledScreen())
	})
}

func TestEveryPresetRunsItsModel(t *testing.T) {
	for preset, response := range map[string][2]float64{
		"source": {1, 20}, "quake3": {1, 20}, "valorant": {1, 20}, "ggpo": {33, 60}, "aoe": {290, 330}, "openra": {360, 410},
	} {
		s := staged(t, everyPhase(), "preset="+preset)
		got := measure.Run(s, modelNamed(s.Models[0]), 1)
		if mean := got.Players[0].ResponseMS.Mean; got.Failure != "" || mean < response[0] || mean > response[1] || s.Duration != 9*time.Second {
			t.Errorf("%s has a response of %v ms, want %v; %s", preset, mean, response, got.Failure)
		}
	}
}

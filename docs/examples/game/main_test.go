package main

import (
	"testing"

	"github.com/synclab-dev/synclab/lab"
	"github.com/synclab-dev/synclab/lab/labtest"
)

func TestItStaysInSync(t *testing.T) { labtest.Game(t, coins()) }

func TestPredictionHidesTheSlowPlayersPing(t *testing.T) {
	response := func(model string) float64 {
		result := labtest.Play(t, lab.Match{Scenario: "example", Model: model}, lab.WithGame(coins()))
		return result.Metric("P2.response_ms.mean")
	}
	if waits, predicts := response("authority"), response("rollback"); waits < 200 || predicts > 20 {
		t.Errorf("P2 sees its press after %v ms, and with prediction after %v", waits, predicts)
	}
}

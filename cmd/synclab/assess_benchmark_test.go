package main

import (
	"os/exec"
	"testing"
)

// BenchmarkAssess runs the command with its defaults.
func BenchmarkAssess(b *testing.B) {
	for b.Loop() {
		assess := exec.Command("synclab", "assess", "duel", "--population", moduleRoot+"/docs/sample-players.csv", "--out", b.TempDir())
		if output, err := assess.CombinedOutput(); err != nil {
			b.Fatalf("%v: %s", err, output)
		}
		b.ReportMetric((assess.ProcessState.UserTime() + assess.ProcessState.SystemTime()).Seconds(), "cpu-s/op")
	}
}

//go:build linux

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"
)

// BenchmarkRoyale runs the whole minute with 25 players and with 100, each as a process on one core.
func BenchmarkRoyale(b *testing.B) {
	const seconds = 60
	run := func(b *testing.B, model string, players int) (cpu, peakMB, download float64) {
		command := exec.Command("synclab", "run", "royale", "--json", "--model", model, "--players", strconv.Itoa(players))
		command.Env = append(os.Environ(), "GOMAXPROCS=1")
		output, err := command.Output()
		var document struct {
			Runs []struct {
				Players []struct {
					BytesDown float64 `json:"bytes_down"`
				}
			}
		}
		if err != nil || json.Unmarshal(output, &document) != nil {
			b.Fatalf("%v: %v", command.Args, err)
		}
		for _, player := range document.Runs[0].Players {
			download += player.BytesDown / seconds / float64(players)
		}
		state := command.ProcessState
		return (state.UserTime() + state.SystemTime()).Seconds(), float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024, download
	}
	for _, model := range models() {
		b.Run(model.Name, func(b *testing.B) {
			for b.Loop() {
				fewCPU, _, fewDownload := run(b, model.Name, 25)
				cpu, peak, download := run(b, model.Name, 100)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(cpu, "cpu-s")
				b.ReportMetric(peak, "MB")
				b.ReportMetric(cpu/fewCPU, "x-cpu-of-25")
				b.ReportMetric(download/1000, "kB/s-down")
				b.ReportMetric(download/fewDownload, "x-down-of-25")
			}
		})
	}
}

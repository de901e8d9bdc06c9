//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// costCase is a command whose input grows with a size.
type costCase struct {
	name string
	// size is the larger of the two that are run.
	size int
	// input is the text of the file named input.
	input   func(size int) string
	command func(size int) string
	// says is in the output: a refusal, or the sign of a finished job.
	says string
}

func eachOf(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i+1)
	}
	return text.String()
}

func sweepCosts() []costCase {
	const finished, brief = "index.html", " --model authority --set duration=1s --matches 1 --out out"
	pingLog := func(n int) string {
		return eachOf(n, "[%d.0] 64 bytes from 192.0.2.1: icmp_seq=%[1]d ttl=57 time=30.%[1]d ms\n")
	}
	script := func(n int) string {
		return "players:\n- {}\n- script:\n" + eachOf(n, "  - {at: %d00ms, move: [1, 2]}\n")
	}
	points := func(n int) string { return fmt.Sprintf(" --vary P1.ping=1:%d:1 --vary P1.loss=0:14:1", n/15) + brief }
	return []costCase{
		{"trace/probes", 140_000, pingLog, func(int) string { return "sweep duel --link lan,input" + points(225) }, finished},
		{"trace/points", 450, func(int) string { return pingLog(70_000) }, func(n int) string { return "sweep duel --link lan,input" + points(n) }, finished},
		{"trace/on-an-axis", 450, func(int) string { return pingLog(70_000) }, func(n int) string {
			return fmt.Sprintf("sweep duel --vary P2.link=input --vary P1.ping=1:%d:1", n) + brief
		}, finished},
		{"script/presses", 10_000, script, func(int) string { return "sweep input" + points(225) }, finished},
		{"script/points", 450, func(int) string { return script(10_000) }, func(n int) string { return "sweep input" + points(n) }, finished},
		{"plot/minutes", 20, func(int) string { return "" }, func(n int) string { return fmt.Sprintf("run brawl --set duration=%dm --plot out", n) }, "timeline.svg"},
	}
}

// fileCosts has files that come close to the limit of 1 MB at the larger size.
func fileCosts() (all []costCase) {
	add := func(name string, size int, says string, input func(int) string) {
		all = append(all, costCase{"file/" + name, size, input, func(int) string { return "run input" }, says})
	}
	repeated := func(before, each, after string) func(int) string {
		return func(n int) string { return before + strings.Repeat(each, n) + after }
	}
	const two = "players: [{}, {}]\n"
	add("keys", 100_000, "keys in one mapping", func(n int) string { return eachOf(n, "k%d: 1\n") })
	add("mappings", 50, "unknown key", func(n int) string { return eachOf(n, "m%d:\n"+eachOf(2000, " k%d: 1\n")) })
	add("merges", 240, "unknown key", func(n int) string { return "a: &a\n" + eachOf(2000, " k%d: 1\n") + eachOf(n, "m%d: {<<: *a}\n") })
	add("blanks", 500_000, "values are missing", repeated("", "-\n", ""))
	add("documents", 160_000, "values are missing", repeated("", "---\na\n", ""))
	add("players", 330_000, "items in one list", repeated("players: [", "{},", "]"))
	add("items", 500_000, "items in one list", repeated(two+"faults: [", "1,", "]"))
	add("lists", 24, "unknown key", func(n int) string { return eachOf(n, "k%d: ["+strings.Repeat("1,", 20_000)+"]\n") })
	add("presses", 47_000, "seed 1", func(n int) string {
		return "duration: 200ms\nplayers:\n" + strings.Repeat("- script: ["+strings.Repeat("{at: 9e3,move: [1,1]},", n/5)+"]\n", 5)
	})
	add("long-key", 240_000, "bytes long", func(n int) string { return strings.Repeat("kk", n) + ": [" + strings.Repeat("1,", n) + "]" })
	add("long-word", 1_000_000, "unknown model", repeated(two+"models: ", "x", ""))
	add("long-number", 1_000_000, "duration", repeated(two+"duration: ", "1", ""))
	add("aliased-text", 10_000, "aliases", func(n int) string {
		return "players:\n- {}\n- script:\n  - &a {stop: true, at: " + strings.Repeat("0", 50*n) + "}\n" + strings.Repeat("  - *a\n", n-1)
	})
	add("folded-text", 250_000, "too long", repeated(two+"lesson:\n", " ab\n", ""))
	add("quoted-text", 250_000, "too long", repeated(two+`lesson: "`, "a \n ", `"`))
	add("escapes", 250_000, "too long", repeated(two+`lesson: "`, `\x41`, `"`))
	add("map-rows", 250_000, "map", repeated(two+"map: |\n", " ..\n", ""))
	add("comments", 500_000, "players is required", repeated("", "#\n", ""))
	add("spaces", 1_000_000, "too long", repeated(two+"name: a", " ", "b"))
	add("tabs", 500_000, "name", repeated(two+"name: a", "\tb", ""))
	add("colons", 500_000, "found a list", repeated(two+"name: [a", ":b", "]"))
	return all
}

// BenchmarkCost runs each command as a process, at half its size and at its whole size.
func BenchmarkCost(b *testing.B) {
	for _, c := range append(sweepCosts(), fileCosts()...) {
		b.Run(c.name, func(b *testing.B) {
			var half, whole time.Duration
			var halfMB, wholeMB float64
			for b.Loop() {
				cpu, peak := c.run(b, c.size/2)
				half, halfMB = half+cpu, max(halfMB, peak)
				cpu, peak = c.run(b, c.size)
				whole, wholeMB = whole+cpu, max(wholeMB, peak)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(half.Seconds()/float64(b.N), "half-cpu-s")
			b.ReportMetric(whole.Seconds()/float64(b.N), "whole-cpu-s")
			b.ReportMetric(whole.Seconds()/half.Seconds(), "x-time")
			b.ReportMetric(halfMB, "half-MB")
			b.ReportMetric(wholeMB, "whole-MB")
		})
	}
}

func (c costCase) run(b *testing.B, size int) (cpu time.Duration, peakMB float64) {
	command := exec.Command("synclab", strings.Fields(c.command(size))...)
	command.Dir = b.TempDir()
	if err := os.WriteFile(filepath.Join(command.Dir, "input"), []byte(c.input(size)), 0o600); err != nil {
		b.Fatal(err)
	}
	if output, err := command.CombinedOutput(); !strings.Contains(string(output), c.says) {
		b.Fatalf("%v, and no %q in:\n%.500s", err, c.says, output)
	}
	state := command.ProcessState
	return state.UserTime() + state.SystemTime(), float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}

//go:build unix

package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

const (
	lastRelease = "d058822"
	// timerDir has a program that times matches, and its scenarios.
	timerDir = "testdata/timer"
)

// BenchmarkSpeed sets match ticks in a CPU second beside those of the last release. Both play the same
// files with the same seeds, bots and metrics, on one core. They take turns, so a busy machine slows both alike.
// Each is built as its program is, which today is with a profile.
// The release has no other game, so the empty one is set beside its duel.
func BenchmarkSpeed(b *testing.B) {
	release, today := releaseTimer(b), buildTimer(b, timerDir, "-pgo=../../default.pgo")
	compare := func(name, model, scenario, releaseScenario string, matches int) {
		b.Run(name, func(b *testing.B) {
			var ours, theirs pace
			for b.Loop() {
				theirs.time(b, release, releaseScenario, model, matches)
				ours.time(b, today, scenario, model, matches)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours.perSecond(), "ticks/cpu-s")
			b.ReportMetric(theirs.perSecond(), "release-ticks/cpu-s")
			b.ReportMetric(ours.perSecond()/theirs.perSecond(), "x-release")
		})
	}
	for _, model := range models() {
		compare("duel/"+model.Name, model.Name, "duel", "duel", 15)
		compare("lossy-duel/"+model.Name, model.Name, "lossy-duel", "lossy-duel", 15)
		compare("sixteen/"+model.Name, model.Name, "sixteen", "sixteen", 1)
	}
	compare("empty/p2p-rollback", "p2p-rollback", "empty", "duel", 15)
	compare("empty-drawn/p2p-rollback", "p2p-rollback", "empty-drawn", "duel", 15)
}

func releaseTimer(b *testing.B) (program string) {
	archive, err := exec.Command("git", "-C", moduleRoot, "archive", "--format=zip", lastRelease).Output()
	if err != nil {
		b.Skipf("it needs Git, and a clone whose history has the release %s: %v", lastRelease, err)
	}
	source, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		b.Fatal(err)
	}
	root := b.TempDir()
	timer := filepath.Join(root, "timer")
	if err := errors.Join(os.CopyFS(root, source), os.CopyFS(timer, os.DirFS(timerDir))); err != nil {
		b.Fatal(err)
	}
	return buildTimer(b, timer, "-tags=release")
}

func buildTimer(b *testing.B, dir, flag string) (program string) {
	program = filepath.Join(b.TempDir(), "timer")
	if said, err := exec.Command("go", "build", "-C", dir, "-buildvcs=false", flag, "-o", program).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, said)
	}
	return program
}

type pace struct {
	ticks int64
	cpu   time.Duration
}

func (p *pace) time(b *testing.B, timer, scenario, model string, matches int) {
	said, err := exec.Command(timer, filepath.Join(timerDir, scenario+".yaml"), model, strconv.Itoa(matches)).CombinedOutput()
	var more pace
	if _, unread := fmt.Sscan(string(said), &more.ticks, &more.cpu); err != nil || unread != nil {
		b.Fatalf("%v: %s", err, said)
	}
	p.ticks, p.cpu = p.ticks+more.ticks, p.cpu+more.cpu
}

func (p *pace) perSecond() float64 { return float64(p.ticks) / p.cpu.Seconds() }

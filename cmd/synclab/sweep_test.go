package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func TestAKilledSweepGoesOnToTheSameFiles(t *testing.T) {
	sweep := func(dir string) *exec.Cmd {
		return exec.CommandContext(t.Context(), "synclab", "sweep", "duel", "--set", "duration=10s", "--model", "authority",
			"--vary", "P2.ping=40,200", "--matches", "100", "--out", dir)
	}
	read := func(dir, name string) []byte {
		data, _ := os.ReadFile(filepath.Join(dir, name))
		return data
	}
	straight, killed := t.TempDir(), t.TempDir()
	if out, err := sweep(straight).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}

	victim := sweep(killed)
	if err := victim.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- victim.Wait() }()
	for third := len(read(straight, "matches.csv")) / 3; len(read(killed, "matches.csv")) < third; {
		select {
		case err := <-ended:
			t.Fatalf("it ended before it was killed: %v", err)
		case <-time.After(time.Millisecond):
		}
	}
	if err := victim.Process.Kill(); err != nil || <-ended == nil {
		t.Fatalf("it was not killed: %v", err)
	}

	if out, err := sweep(killed).CombinedOutput(); err != nil || !bytes.Contains(out, []byte("of 200 matches are already played")) {
		t.Fatalf("%v: %s", err, out)
	}
	for _, name := range []string{"matches.csv", "summary.csv"} {
		if want := read(straight, name); len(want) == 0 || !bytes.Equal(read(killed, name), want) {
			t.Errorf("%s differs from a straight run's", name)
		}
	}
}

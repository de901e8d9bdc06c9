package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Git for Windows sets core.autocrlf by default.
func TestAWindowsCheckoutHasTheSameBytes(t *testing.T) {
	t.Parallel()
	tracked, err := exec.Command("git", "-C", moduleRoot, "ls-files", "-z").Output()
	if err != nil || len(tracked) == 0 {
		t.Skip("it needs Git and a clone")
	}
	checkOut := func(autocrlf string) string {
		dir := t.TempDir()
		git := exec.Command("git", "-C", moduleRoot, "-c", "core.autocrlf="+autocrlf, "checkout-index", "--all", "--prefix", filepath.ToSlash(dir)+"/")
		if said, err := git.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, said)
		}
		return dir
	}
	unix, windows := checkOut("input"), checkOut("true")
	for name := range strings.SplitSeq(strings.TrimSuffix(string(tracked), "\x00"), "\x00") {
		want, _ := os.ReadFile(filepath.Join(unix, name))
		if got, err := os.ReadFile(filepath.Join(windows, name)); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("%s differs: %v", name, err)
		}
	}
}

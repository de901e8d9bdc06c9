package main

import (
	"errors"
	"image/png"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"synclab": main})
}

// The scripts run without a display, because testscript passes on almost no environment.
func TestCommandLine(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"status": wantStatus, "png": wantPNGs},
	})
}

// wantStatus is `status N PROGRAM ARG...`. `! exec` cannot tell 1 from 2, nor 2 from a panic.
func wantStatus(script *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		script.Fatalf("usage: status N PROGRAM ARG...")
	}
	err := script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		script.Fatalf("got %v, want exit status %s", err, args[0])
	}
	if strings.Contains(script.ReadFile("stderr"), "goroutine ") {
		script.Fatalf("it printed a stack trace")
	}
}

// wantPNGs is `png FILE...`.
func wantPNGs(script *testscript.TestScript, negated bool, files []string) {
	if negated || len(files) == 0 {
		script.Fatalf("usage: png FILE...")
	}
	for _, file := range files {
		if _, err := png.Decode(strings.NewReader(script.ReadFile(file))); err != nil {
			script.Fatalf("%s: %v", file, err)
		}
	}
}

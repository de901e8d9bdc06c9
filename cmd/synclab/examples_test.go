package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var buildExamples = flag.Bool("examples", false, "build each example in a module of its own, which needs the module proxy")

func TestTheExamplesBuildOutsideTheCheckout(t *testing.T) {
	if !*buildExamples {
		t.Skip("no -examples")
	}
	clone, err := filepath.Abs(moduleRoot)
	must(t, err)
	for example, commands := range map[string][]string{
		"bot":   {"games spear"},
		"model": {"soak --model example --matches 20"},
		"game": {
			"watch example --at 3s --export example.png", "sweep example --vary P2.ping=20,200 --matches 4 --set duration=10s --out out",
			"soak --matches 40", "run example --set duration=3s --transport quic --jobs 4",
		},
	} {
		t.Run(example, func(t *testing.T) {
			dir := t.TempDir()
			must(t, os.CopyFS(dir, os.DirFS(filepath.Join(clone, examples, example))))
			run := func(program string, args ...string) {
				cmd := exec.Command(program, args...)
				cmd.Dir = dir
				if said, err := cmd.CombinedOutput(); err != nil {
					t.Fatalf("%v: %v\n%s", cmd.Args, err, said)
				}
			}
			run("go", "mod", "init", "mine")
			run("go", "mod", "edit", "-replace", strings.TrimSuffix(ourModule, "/")+"="+clone)
			run("go", "mod", "tidy")
			run("go", "build")
			for _, command := range append(commands, "run example") {
				run(filepath.Join(dir, "mine"), strings.Fields(command)...)
			}
		})
	}
}

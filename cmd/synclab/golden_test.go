package main

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
)

var updateGolden = flag.Bool("update", false, "rewrite the golden results, or the reference")

const (
	goldenDir     = "testdata/golden"
	goldenCommand = "go test ./cmd/synclab -run Golden -update"
)

// The golden results come from the program's own output, so that they outlast any change to its insides.
func TestGoldenResults(t *testing.T) {
	got := playGolden(t)
	if *updateGolden {
		writeGolden(t, got)
	}
	want := readGolden(t)
	all := maps.Clone(got)
	maps.Copy(all, want)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if got[name] != want[name] {
			const mostLines = 20
			lines := strings.SplitAfter(string(diff.Diff(name, []byte(want[name]), "now", []byte(got[name]))), "\n")
			t.Errorf("if this change is meant, run `%s` and review the diff:\n%s", goldenCommand, strings.Join(lines[:min(len(lines), mostLines)], ""))
		}
	}
}

// playGolden returns the text of each golden file, by its name.
func playGolden(t *testing.T) map[string]string {
	t.Helper()
	runs := map[string][]string{}
	for _, name := range listedBy(t, "scenarios") {
		runs[name] = []string{name}
	}
	runs["royale"] = []string{"royale", "--players", "24", "--set", "duration=3s"}
	runs["army"] = []string{"army", "--set", "duration=5s"}
	for _, name := range []string{"duel", "brawl"} {
		runs[name+"-lossy"] = []string{name, "--loss", "8%", "--jitter", "15ms", "--seed", "2", "--set", "duration=15s"}
	}
	everyModel := strings.Join(listedBy(t, "models"), ",")
	files := map[string]string{}
	for name, args := range runs {
		cmd := exec.Command("synclab", append([]string{"run", "--json", "--model", everyModel}, args...)...)
		var complaints strings.Builder
		cmd.Stderr = &complaints
		// Status 1 comes with results, such as a desync, and those are pinned too.
		output, err := cmd.Output()
		var document struct{ Runs []jsonObject }
		if json.Unmarshal(output, &document) != nil || len(document.Runs) == 0 {
			t.Fatalf("%v printed no results: %v\n%s", cmd.Args, err, &complaints)
		}
		for _, run := range document.Runs {
			model := run.take("model")
			heading := fmt.Sprintf("# synclab run %s --model %s --json\n", strings.Join(args, " "), model)
			files[path.Join(name, model+".txt")] = heading + goldenText(t, run)
		}
	}
	return files
}

// listedBy returns the names that start the lines of a command's listing.
func listedBy(t *testing.T, command string) (names []string) {
	t.Helper()
	output, err := exec.Command("synclab", command).Output()
	for line := range strings.Lines(string(output)) {
		if name, _, _ := strings.Cut(strings.TrimRight(line, "\n"), " "); name != "" {
			names = append(names, strings.TrimSuffix(name, ":"))
		}
	}
	if err != nil || len(names) == 0 {
		t.Fatalf("synclab %s listed %v: %v", command, names, err)
	}
	return names
}

// goldenText gives a line to each figure of the match and of its players, and then to each event.
func goldenText(t *testing.T, run jsonObject) string {
	t.Helper()
	var players, events []jsonObject
	for key, list := range map[string]*[]jsonObject{"players": &players, "events": &events} {
		if err := json.Unmarshal([]byte(run.take(key)), list); err != nil {
			t.Fatalf("%s: %v", key, err)
		}
	}
	lines := run.facts("")
	ofMatch := len(lines)
	for _, player := range players {
		lines = append(lines, player.facts(player.take("name")+".")...)
	}
	for _, event := range events {
		words := []string{"tick", event.take("tick"), event.take("player"), event.take("kind")}
		lines = append(lines, strings.Join(append(words, event.facts("")...), " "))
	}
	text := strings.Join(lines, "\n") + "\n"
	if len(players) > 16 {
		// Nobody would read the diff of so many.
		return fmt.Sprintf("%s\n%d lines with the digest %x\n", strings.Join(lines[:ofMatch], "\n"), len(lines), sha256.Sum256([]byte(text)))
	}
	return text
}

// jsonObject keeps values as they were printed, so that no number is rounded again.
type jsonObject map[string]json.RawMessage

// take removes a value and returns it, without quotes or layout.
func (o jsonObject) take(key string) string {
	text, _ := json.Marshal(o[key]) // It was parsed, so it is valid.
	delete(o, key)
	return strings.Trim(string(text), `"`)
}

// facts takes every value as PATH=VALUE. It leaves out zeros, so a new counter shows only where it counts.
func (o jsonObject) facts(prefix string) (facts []string) {
	for _, key := range slices.Sorted(maps.Keys(o)) {
		var inner jsonObject
		if json.Unmarshal(o[key], &inner) == nil {
			facts = append(facts, inner.facts(prefix+key+".")...)
		} else if value := o.take(key); value != "0" {
			facts = append(facts, prefix+key+"="+value)
		}
	}
	return facts
}

func readGolden(t *testing.T) map[string]string {
	t.Helper()
	folder := os.DirFS(goldenDir)
	names, err := fs.Glob(folder, "*/*.txt")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, name := range names {
		text, err := fs.ReadFile(folder, name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return files
}

func writeGolden(t *testing.T, files map[string]string) {
	t.Helper()
	if err := os.RemoveAll(goldenDir); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		file := filepath.Join(goldenDir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

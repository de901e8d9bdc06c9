package main

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var runDocs = flag.Bool("docs", false, "run the commands in the README and docs/, which needs a display, bash, jq and GNU parallel")

// manual returns the text of each page, by its path in the module.
func manual(t *testing.T) map[string]string {
	t.Helper()
	pages := map[string]string{}
	err := fs.WalkDir(os.DirFS(moduleRoot), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || name != "README.md" && (!isBelow(name, "docs") || path.Ext(name) != ".md") {
			return err
		}
		text, err := os.ReadFile(filepath.Join(moduleRoot, name))
		pages[name] = string(text)
		return err
	})
	if err != nil || pages["docs/models/README.md"] == "" {
		t.Fatalf("found %d pages: %v", len(pages), err)
	}
	return pages
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	links, notInAnchor := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`), regexp.MustCompile(`[^\w -]`)
	hasHeading := func(text, anchor string) bool {
		for line := range strings.Lines(text) {
			heading := strings.TrimSpace(notInAnchor.ReplaceAllString(strings.ToLower(line), ""))
			if strings.HasPrefix(line, "#") && strings.ReplaceAll(heading, " ", "-") == anchor {
				return true
			}
		}
		return false
	}
	for name, text := range pages {
		for _, link := range links.FindAllStringSubmatch(text, -1) {
			target, anchor := name, link[2]
			if link[1] != "" {
				target = path.Join(path.Dir(name), link[1])
			}
			if _, err := os.Stat(filepath.Join(moduleRoot, target)); err != nil || anchor != "" && !hasHeading(pages[target], anchor) {
				t.Errorf("%s: %s leads nowhere", name, link[0])
			}
		}
	}
}

// Each page is run from top to bottom, in a folder of its own that starts with only what a clone has in docs/.
func TestTheManualsCommandsRun(t *testing.T) {
	if !*runDocs {
		t.Skip("no -docs")
	}
	program, pathErr := exec.LookPath("synclab")
	standIn, absErr := filepath.Abs("testdata/docs")
	if err := errors.Join(pathErr, absErr); err != nil {
		t.Fatal(err)
	}
	commands := regexp.MustCompile(`(?m)^    ((parallel )?synclab |[A-Z]+=).*$`)
	for name, text := range manual(t) {
		script := strings.Join(commands.FindAllString(text, -1), "\n")
		if script == "" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shell := exec.Command("bash", "-exo", "pipefail", "-c", script)
			shell.Dir = t.TempDir()
			shell.Env = append(os.Environ(), "SYNCLAB="+program, "PATH="+standIn+":"+os.Getenv("PATH"))
			if err := os.CopyFS(filepath.Join(shell.Dir, "docs"), os.DirFS(filepath.Join(moduleRoot, "docs"))); err != nil {
				t.Fatal(err)
			}
			if output, err := shell.CombinedOutput(); err != nil {
				t.Errorf("%v; it ended with:\n%s", err, output[max(0, len(output)-2000):])
			}
		})
	}
}

package main

import (
	"flag"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var runDocs = flag.Bool("docs", false, "run the commands in the README and docs/, which needs a display, bash, jq, GNU parallel and the module proxy")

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
	if err != nil || pages["docs/games/spear.md"] == "" {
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

func TestTheManualShowsEachOfItsImages(t *testing.T) {
	text := strings.Join(slices.Collect(maps.Values(manual(t))), "")
	images, err := os.ReadDir(filepath.Join(moduleRoot, "docs/img"))
	must(t, err)
	for _, image := range images {
		if !strings.Contains(text, "img/"+image.Name()+")") {
			t.Errorf("no page shows docs/img/%s", image.Name())
		}
	}
}

func TestTheWrittenManualStaysShort(t *testing.T) {
	const most = 18_000
	words := 0
	for name, text := range manual(t) {
		if !isBelow(name, referenceFolder) {
			words += len(strings.Fields(text))
		}
	}
	if words > most {
		t.Errorf("the written pages have %d words, and may have %d; what the code defines belongs in the reference", words, most)
	}
}

// commandsOf returns a page's indented lines, and the commands within its sentences. A lesson's front matter is YAML.
func commandsOf(name, text string) (commands []string) {
	text = regexp.MustCompile("(?ms)^```.*?^```$|<!--.*?-->|\\A---$.*?^---$").ReplaceAllString(text, "")
	for _, found := range regexp.MustCompile("(?m)^    (.*)$|`((?:synclab|go \\w+) [^`]+)`").FindAllStringSubmatch(text, -1) {
		// The reference's lines of usage have placeholders.
		if !isBelow(name, referenceFolder) || !regexp.MustCompile(`[A-Z]{3}|\[flags]`).MatchString(found[0]) {
			commands = append(commands, found[1]+found[2])
		}
	}
	return commands
}

func TestTheManualHasNoCommandThatIsNotRun(t *testing.T) {
	for name, text := range manual(t) {
		for _, block := range regexp.MustCompile("(?ms)^```(\\w*)$(.*?)^```$").FindAllStringSubmatch(text, -1) {
			if !slices.Contains([]string{"yaml", "go", "text"}, block[1]) || regexp.MustCompile(`(?m)^(synclab|go) `).MatchString(block[2]) {
				t.Errorf("%s: a fenced block is for yaml, go or text; indent commands by four spaces, so that they are run:%s", name, block[2])
			}
		}
	}
	page := "Try `synclab games`, not `go run`.\n\n    cd out\n\n```yaml\n    ping: 1\n```\n"
	if got, want := commandsOf("docs/page.md", page), []string{"synclab games", "cd out"}; !slices.Equal(got, want) {
		t.Errorf("found the commands %q, want %q", got, want)
	}
}

// freshClone returns a folder with a copy of docs/, which commands may write to, and links to the rest of the module.
func freshClone(t *testing.T, root string) string {
	t.Helper()
	clone := filepath.Join(t.TempDir(), "synclab")
	entries, err := os.ReadDir(root)
	must(t, err, os.CopyFS(filepath.Join(clone, "docs"), os.DirFS(filepath.Join(root, "docs"))))
	for _, entry := range entries {
		if name := entry.Name(); name != "docs" && name != ".git" {
			must(t, os.Symlink(filepath.Join(root, name), filepath.Join(clone, name)))
		}
	}
	return clone
}

// Each page is run from top to bottom in a clone of its own. The programs in testdata/docs cut the long commands short.
func TestTheManualsCommandsRun(t *testing.T) {
	if !*runDocs {
		t.Skip("no -docs")
	}
	program, programErr := exec.LookPath("synclab")
	goTool, goErr := exec.LookPath("go")
	root, rootErr := filepath.Abs(moduleRoot)
	must(t, programErr, goErr, rootErr)
	standIns := filepath.Join(root, "cmd/synclab/testdata/docs")
	for name, text := range manual(t) {
		commands := commandsOf(name, text)
		if commands == nil {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shell := exec.Command("bash", "-exo", "pipefail", "-c", strings.Join(commands, "\n"))
			shell.Dir = freshClone(t, root)
			// With -trimpath, the clones share what Go compiles.
			shell.Env = append(shell.Environ(), "SYNCLAB="+program, "GO="+goTool, "GOBIN="+t.TempDir(), "GOFLAGS=-trimpath", "PATH="+standIns+":"+os.Getenv("PATH"))
			if output, err := shell.CombinedOutput(); err != nil {
				t.Errorf("%v; it ended with:\n%s", err, output[max(0, len(output)-2000):])
			}
		})
	}
}

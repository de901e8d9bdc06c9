package scenario

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestATextOverTheFileLimitLoadsAgain(t *testing.T) {
	// Long names make a large text of few values, which is quick to parse.
	name := strings.Repeat("😀", maxName)
	script := func(presses int) string { return "[" + numbered("{at: %d, throw: *n}, ", presses) + "]" }
	first := "players:\n- {name: &n " + name + "}\n"
	presses := maxFileSize / len(name) / 4
	for kind, text := range map[string]string{
		"shared":   first + "- script: &s " + script(presses/2) + strings.Repeat("\n- script: *s", 14),
		"distinct": first + "- script: " + script(presses) + "\n- script: " + script(presses-1) + "\n- script: " + script(presses-2) + "\n- script: " + script(presses-3),
	} {
		s := parse(t, text)
		saved, path := s.Text(), filepath.Join(t.TempDir(), "saved.yaml")
		if !strings.HasPrefix(saved, longTextMark) || len(saved) > maxFileSize != (kind == "distinct") {
			t.Errorf("%s: %d bytes that start with %.20q", kind, len(saved), saved)
		}
		if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if again, err := Load(path, testCatalog()); err != nil || !reflect.DeepEqual(again.Players, s.Players) {
			t.Errorf("%s: it loads as another scenario, or fails: %v", kind, err)
		}
	}
}

func TestATextThatCouldNotBeLoadedIsTold(t *testing.T) {
	err := CheckText(longTextMark+strings.Repeat("#", maxTextSize), testCatalog())
	if err == nil || !strings.Contains(err.Error(), "once it is spelled out: over 2 MB") {
		t.Error(err)
	}
}

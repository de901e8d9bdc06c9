package wholefile

import (
	"errors"
	"io"
	"os"
	"strings"
	"testing"
)

var note = Kind{Name: "note", Matches: func(file io.ReaderAt, _ int64) bool { return Holds(file, 0, "note") }}

func write(path, text string, failure error) error {
	return note.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, failure)
	})
}

func wantOnly(t *testing.T, path, text string) {
	t.Helper()
	files, _ := os.ReadDir(".")
	if got, _ := os.ReadFile(path); len(files) != 1 || string(got) != text {
		t.Errorf("the folder holds %v, and %s holds %.20q; want only %q", files, path, got, text)
	}
}

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(note.Check("a"), write("a", "note 1", nil), write("a", "note 2", nil)); err != nil {
		t.Fatal(err)
	}
	full := errors.New("the disk is full")
	if err := write("a", strings.Repeat("note 3", 9999), full); !errors.Is(err, full) {
		t.Errorf("a write that failed gave %v", err)
	}
	wantOnly(t, "a", "note 2")
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("mine", []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{"mine": "not an earlier note", ".": "not an earlier note", "missing/a": "a folder that exists"} {
		for _, err := range []error{note.Check(path), write(path, "note", nil)} {
			if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), ".synclab-") {
				t.Errorf("%s gave %v, want %q", path, err, want)
			}
		}
	}
	wantOnly(t, "mine", "precious")
}

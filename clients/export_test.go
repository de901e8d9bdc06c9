package clients

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/recording"
)

func readPNG(t *testing.T, path string) *image.RGBA {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	pixels := image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return pixels
}

func TestExportNeedsNoDisplayAndReplacesAnEarlierOne(t *testing.T) {
	t.Setenv("DISPLAY", "")
	s, path := showOf(skirmish()), filepath.Join(t.TempDir(), "a.PNG")
	s.paused = true
	for _, c := range [][2]time.Duration{{900 * ms, 900 * ms}, {0, s.tellingMoment()}, {s.length, s.length}} {
		if err := Watch(s.recordings, WatchOptions{At: c[0], Export: path}); err != nil {
			t.Fatal(err)
		}
		if s.seek(c[1]); !bytes.Equal(readPNG(t, path).Pix, drawn(s, small).image.Pix) {
			t.Errorf("with At %v, the export is not the picture at %v", c[0], c[1])
		}
	}
}

func TestBadOptionsAreExplainedAndLoseNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("photo.png", []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	for want, options := range map[string]WatchOptions{
		"end the name with .png": {Export: "a.gif"},
		"the only format is PNG": {Export: "png"},
		"not an earlier export":  {Export: "photo.png"},
		"a folder that exists":   {Export: filepath.Join("missing", "a.png")},
		"from 0 to 3000 ms":      {At: 4 * time.Second, Export: "a.png"},
		"cannot start at -5 ms":  {At: -5 * ms, Export: "a.png"},
	} {
		if err := Watch([]*recording.Recording{skirmish()}, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v, want %q", options, err, want)
		}
	}
	if err := Watch(nil, WatchOptions{Export: "a.png"}); err == nil {
		t.Error("no recordings gave no error")
	}
	files, _ := os.ReadDir(".")
	if kept, _ := os.ReadFile("photo.png"); len(files) != 1 || string(kept) != "precious" {
		t.Errorf("the folder holds %v, and the photo %q", files, kept)
	}
}

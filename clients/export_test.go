package clients

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"math"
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
	s.paused, s.venue = true, inExport
	for at, want := range map[*time.Duration]time.Duration{new(900 * ms): 900 * ms, nil: s.tellingMoment(), new(0 * ms): 0, &s.length: s.length} {
		if err := Export(t.Context(), s.tapes, path, WatchOptions{At: at}); err != nil {
			t.Fatal(err)
		}
		if s.seek(want); !bytes.Equal(readPNG(t, path).Pix, drawn(s, small).image.Pix) {
			t.Errorf("the export is not the picture at %v", want)
		}
	}
}

func TestAGIFPlaysThePicturesInTurn(t *testing.T) {
	s, path := showOf(skirmish()), filepath.Join(t.TempDir(), "a.gif")
	s.venue, s.speed = inExport, 2*realTime
	for range 2 { // The second replaces the first.
		if err := Export(t.Context(), s.tapes, path, WatchOptions{At: new(200 * ms), Until: 1400 * ms, Speed: 2}); err != nil {
			t.Fatal(err)
		}
	}
	file, _ := os.ReadFile(path)
	movie, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil || len(movie.Image) != 11 || movie.Delay[0] != 6 {
		t.Fatalf("%v; want 11 frames of 60 ms", err)
	}
	shown := image.NewRGBA(image.Rectangle{Max: small})
	for i, frame := range movie.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
		s.seek(200*ms + time.Duration(i)*120*ms)
		for j, want := range drawn(s, small).image.Pix {
			const paletteError = 64
			if got := shown.Pix[j]; max(got, want)-min(got, want) > paletteError {
				t.Fatalf("frame %d is not the picture at %v: byte %d is %d, want %d", i, s.at, j, got, want)
			}
		}
	}
}

func TestBadOptionsAreExplainedAndLoseNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("photo.png", []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	tapes := []*recording.Tape{skirmish()}
	for _, c := range []struct {
		want, path string
		WatchOptions
	}{
		{want: "end the name with .png or .gif", path: "a.jpg"},
		{want: "the formats are PNG and GIF", path: "png"},
		{want: "not an earlier export", path: "photo.png"},
		{want: "a folder that exists", path: filepath.Join("missing", "a.png")},
		{"from 0 to 3000 ms", "a.png", WatchOptions{At: new(4 * time.Second)}},
		{"cannot start at -5 ms", "a.png", WatchOptions{At: new(-5 * ms)}},
		{"a time after 900 ms and up to 3000 ms", "a.gif", WatchOptions{At: new(900 * ms), Until: 800 * ms}},
		{"at this speed reaches 1500 ms", "a.gif", WatchOptions{Speed: 0.1, Until: 2 * time.Second}},
		{"choose from 0.02 to 8", "a.gif", WatchOptions{Speed: math.NaN()}},
	} {
		if err := Export(t.Context(), tapes, c.path, c.WatchOptions); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v gave %v", c, err)
		}
	}
	if err := Export(t.Context(), nil, "a.png", WatchOptions{}); err == nil {
		t.Error("no tapes gave no error")
	}
	interrupted, interrupt := context.WithCancel(t.Context())
	if interrupt(); Export(interrupted, tapes, "a.gif", WatchOptions{}) == nil {
		t.Error("an interrupted export gave no error")
	}
	files, _ := os.ReadDir(".")
	if kept, _ := os.ReadFile("photo.png"); len(files) != 1 || string(kept) != "precious" {
		t.Errorf("the folder holds %v, and the photo %q", files, kept)
	}
}

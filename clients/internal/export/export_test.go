package export

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/gif"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/clients/internal/fixture"
	"github.com/synclab-dev/synclab/clients/internal/raster"
	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/rollback"
	"github.com/synclab-dev/synclab/rollback/p2p"
)

func TestExportNeedsNoDisplayAndReplacesAnEarlierOne(t *testing.T) {
	t.Setenv("DISPLAY", "")
	tapes, s := spear(t, 0)
	path := filepath.Join(t.TempDir(), "a.PNG")
	for at, want := range map[*time.Duration]time.Duration{new(900 * ms): 900 * ms, nil: s.BusiestMoment(), new(0 * ms): 0, new(3000 * ms): 3000 * ms} {
		if err := Write(t.Context(), tapes, path, scene.WatchOptions{At: at}); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(fixture.ReadPNG(t, path).Pix, pixels(s.Still(small, want))) {
			t.Errorf("the export is not the picture at %v", want)
		}
	}
}

func TestAGIFPlaysThePicturesInTurn(t *testing.T) {
	tapes, s := spear(t, 2)
	path := filepath.Join(t.TempDir(), "a.gif")
	for range 2 { // The second replaces the first.
		if err := Write(t.Context(), tapes, path, scene.WatchOptions{At: new(200 * ms), Until: 1400 * ms, Speed: 2}); err != nil {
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
		at := 200*ms + time.Duration(i)*120*ms
		for j, want := range pixels(s.Animation(small)(at)) {
			const paletteError = 64
			if got := shown.Pix[j]; max(got, want)-min(got, want) > paletteError {
				t.Fatalf("frame %d is not the picture at %v: byte %d is %d, want %d", i, at, j, got, want)
			}
		}
	}
}

func TestBadOptionsAreExplainedAndLoseNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("photo.png", []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	tapes, _ := spear(t, 0)
	for _, c := range []struct {
		want, path string
		scene.WatchOptions
	}{
		{want: "end the name with .png or .gif", path: "a.jpg"},
		{want: "the formats are PNG and GIF", path: "png"},
		{want: "not an earlier export", path: "photo.png"},
		{want: "a folder that exists", path: filepath.Join("missing", "a.png")},
		{"from 0 to 3000 ms", "a.png", scene.WatchOptions{At: new(4 * time.Second)}},
		{"cannot start at -5 ms", "a.png", scene.WatchOptions{At: new(-5 * ms)}},
		{"a time after 900 ms and up to 3000 ms", "a.gif", scene.WatchOptions{At: new(900 * ms), Until: 800 * ms}},
		{"at this speed reaches 1500 ms", "a.gif", scene.WatchOptions{Speed: 0.1, Until: 2 * time.Second}},
		{"choose from 0.02 to 8", "a.gif", scene.WatchOptions{Speed: math.NaN()}},
	} {
		if err := Write(t.Context(), tapes, c.path, c.WatchOptions); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v gave %v", c, err)
		}
	}
	if err := Write(t.Context(), nil, "a.png", scene.WatchOptions{}); err == nil {
		t.Error("no tapes gave no error")
	}
	interrupted, interrupt := context.WithCancel(t.Context())
	if interrupt(); Write(interrupted, tapes, "a.gif", scene.WatchOptions{}) == nil {
		t.Error("an interrupted export gave no error")
	}
	files, _ := os.ReadDir(".")
	if kept, _ := os.ReadFile("photo.png"); len(files) != 1 || string(kept) != "precious" {
		t.Errorf("the folder holds %v, and the photo %q", files, kept)
	}
}

const ms = time.Millisecond

var small = image.Pt(1280, 720)

// spear returns a tape cut to 3 s, and a replay of it for the pictures to expect.
func spear(t *testing.T, speed float64) ([]*recording.Tape, *scene.Replay) {
	t.Helper()
	tapes := fixture.Recorded(t, []netcode.Model{rollback.Model(), lockstep.Model(), authority.Model(), p2p.Model()}, "spear", "duration", "3s")[:1]
	tapes[0].Length, tapes[0].FullLength = 3*time.Second, 3*time.Second
	replay, err := scene.NewReplay(tapes, scene.WatchOptions{Speed: speed})
	if err != nil {
		t.Fatal(err)
	}
	return tapes, replay
}

func pixels(picture *display.List) []byte { return new(raster.Rasteriser).Draw(picture).Pix }

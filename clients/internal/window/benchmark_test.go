package window

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/clients/internal/fixture"
	"github.com/synclab-dev/synclab/clients/internal/raster"
	"github.com/synclab-dev/synclab/clients/internal/scene"
	"github.com/synclab-dev/synclab/internal/recording"
)

func eachGrid(b *testing.B, run func(*testing.B, []*recording.Tape, image.Point)) {
	for _, name := range []string{"spear", "duel", "brawl"} {
		tapes := fixture.Recorded(b, models, name)
		for _, size := range []image.Point{small, large} {
			b.Run(fmt.Sprintf("%s/%dx%d", name, size.X, size.Y), func(b *testing.B) { run(b, tapes, size) })
		}
	}
}

func BenchmarkGridPicture(b *testing.B) {
	eachGrid(b, func(b *testing.B, tapes []*recording.Tape, size image.Point) {
		replay, err := scene.NewReplay(tapes, scene.WatchOptions{})
		if err != nil {
			b.Fatal(err)
		}
		var rasteriser raster.Rasteriser
		draw := replay.Animation(size)
		for at := time.Duration(0); b.Loop(); at = (at + 217*ms) % tapes[0].Length {
			rasteriser.Draw(draw(at))
		}
	})
}

// With a size in this variable, the test binary plays the recording on its standard input in a window.
const frameCounterVariable = "SYNCLAB_TEST_COUNT_FRAMES"

// BenchmarkGridWindow needs a display. The CPU time includes starting up, and not the X server's.
func BenchmarkGridWindow(b *testing.B) {
	self, err := os.Executable()
	if err != nil || os.Getenv("DISPLAY") == "" {
		b.Skip("no DISPLAY")
	}
	eachGrid(b, func(b *testing.B, tapes []*recording.Tape, size image.Point) {
		var file bytes.Buffer
		if err := recording.Write(&file, tapes); err != nil {
			b.Fatal(err)
		}
		for b.Loop() {
			cmd := exec.CommandContext(b.Context(), self)
			cmd.Env, cmd.Stdin, cmd.Stderr = append(os.Environ(), fmt.Sprint(frameCounterVariable, "=", size.X, " ", size.Y)), bytes.NewReader(file.Bytes()), os.Stderr
			output, err := cmd.Output()
			var frames, seconds float64
			if _, scanErr := fmt.Sscan(string(output), &frames, &seconds); err != nil || scanErr != nil {
				b.Fatal(err, scanErr)
			}
			b.ReportMetric(frames/seconds, "frames/s")
			b.ReportMetric((cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()).Seconds()*1000/frames, "cpu-ms/frame")
			b.ReportMetric(0, "ns/op")
		}
	})
}

// frameCounter counts the different pictures that reach the display.
type frameCounter struct {
	*scene.Watcher
	frames      int
	first, last time.Time
}

func (c *frameCounter) Redraw() *display.List {
	picture := c.Watcher.Redraw()
	if picture != nil {
		if c.frames, c.last = c.frames+1, time.Now(); c.first.IsZero() {
			c.first = c.last
		}
	}
	return picture
}

func countFrames(sizeText string) error {
	var size image.Point
	if _, err := fmt.Sscan(sizeText, &size.X, &size.Y); err != nil {
		return err
	}
	tapes, _, err := recording.Read(os.Stdin)
	if err != nil {
		return err
	}
	options := scene.WatchOptions{Grid: true, Speed: 1, Until: tapes[0].Length, Sliders: slidersOf(tapes[0])}
	replay, err := scene.NewReplay(tapes, options)
	if err != nil {
		return err
	}
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Second)
	defer stop()
	c := &frameCounter{Watcher: scene.NewWatcher(replay, options)}
	err = Open(ctx, c, size)
	fmt.Println(c.frames-1, c.last.Sub(c.first).Seconds())
	return err
}

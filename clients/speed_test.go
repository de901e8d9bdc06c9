package clients

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/recording"
)

func eachGrid(b *testing.B, run func(*testing.B, []*recording.Tape, image.Point)) {
	for _, name := range []string{"spear", "duel", "brawl"} {
		tapes := recorded(b, name)
		for _, size := range []image.Point{small, large} {
			b.Run(fmt.Sprintf("%s/%dx%d", name, size.X, size.Y), func(b *testing.B) { run(b, tapes, size) })
		}
	}
}

func BenchmarkGridPicture(b *testing.B) {
	eachGrid(b, func(b *testing.B, tapes []*recording.Tape, size image.Point) {
		s := showOf(tapes...)
		s.sliders = slidersOf(s)
		p := newPicture(s, size)
		for b.Loop() {
			s.at = (s.at + 217*ms) % s.length
			p.draw(s)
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
	*watcher
	frames      int
	first, last time.Time
}

func (c *frameCounter) redraw() *image.RGBA {
	picture := c.watcher.redraw()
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
	s := showOf(tapes...)
	s.looping, s.sliders = true, slidersOf(s)
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Second)
	defer stop()
	c := &frameCounter{watcher: &watcher{show: s}}
	err = openWindow(ctx, c, size)
	fmt.Println(c.frames-1, c.last.Sub(c.first).Seconds())
	return err
}

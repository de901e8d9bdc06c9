package window

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/clients/internal/display"
	"github.com/synclab-dev/synclab/clients/internal/fixture"
	"github.com/synclab-dev/synclab/clients/internal/raster"
)

// A window needs a process of its own, so the window tests build the program and run it.
var (
	programDir string
	program    = sync.OnceValues(func() (path string, err error) {
		if programDir, err = os.MkdirTemp("", "synclab"); err != nil {
			return "", err
		}
		path = filepath.Join(programDir, "synclab")
		if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, "../../../cmd/synclab").CombinedOutput(); err != nil {
			return "", fmt.Errorf("%w\n%s", err, output)
		}
		return path, nil
	})
)

func TestMain(m *testing.M) {
	if size := os.Getenv(frameCounterVariable); size != "" {
		if err := countFrames(size); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		return
	}
	m.Run()
	os.RemoveAll(programDir)
}

// driver is a running program and the means to work one of its windows.
type driver struct {
	*testing.T
	cmd    *exec.Cmd
	window string
}

func start(t *testing.T, commandLine string) driver {
	t.Helper()
	if os.Getenv("DISPLAY") == "" {
		t.Skip("no DISPLAY")
	}
	if _, err := exec.LookPath("xdotool"); err != nil {
		t.Skip("no xdotool")
	}
	path, err := program()
	if err != nil {
		t.Fatal(err)
	}
	d := driver{T: t, cmd: exec.CommandContext(t.Context(), path, strings.Fields(commandLine)...)}
	var log bytes.Buffer
	d.cmd.Dir, d.cmd.Env, d.cmd.Stderr = t.TempDir(), append(os.Environ(), "EBITENGINE_SCREENSHOT_KEY=f12"), &log
	if err := d.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = d.cmd.Wait() // The end of the test has killed it.
		t.Log(&log)
	})
	return d
}

// openDriver starts a command that opens one window.
func openDriver(t *testing.T, commandLine string) driver {
	t.Helper()
	d := start(t, commandLine)
	return d.at(d.awaitWindows(1, "--pid", strconv.Itoa(d.cmd.Process.Pid), "--name", "synclab")[0])
}

func (d driver) awaitWindows(count int, search ...string) (windows []string) {
	d.Helper()
	d.await(fmt.Sprint(count, " windows"), func() bool {
		found, _ := exec.Command("xdotool", append([]string{"search", "--all", "--onlyvisible"}, search...)...).Output()
		windows = strings.Fields(string(found))
		return len(windows) == count
	})
	return windows
}

// at turns to a window.
func (d driver) at(window string) driver {
	d.window = window
	d.xdotool("windowfocus", "--sync", window)
	return d
}

func (d driver) xdotool(args ...string) string {
	d.Helper()
	output, err := exec.Command("xdotool", args...).CombinedOutput()
	if err != nil {
		d.Fatalf("xdotool %v: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (d driver) await(what string, happened func() bool) {
	d.Helper()
	for deadline := time.Now().Add(30 * time.Second); !happened(); time.Sleep(20 * ms) {
		if time.Now().After(deadline) {
			d.Fatal("gave up waiting for", what)
		}
	}
}

// awaitTitle returns the groups of a pattern, once the title ends with it.
func (d driver) awaitTitle(pattern string) (groups []string) {
	d.Helper()
	d.await("a title like "+pattern, func() bool {
		groups = regexp.MustCompile(pattern + "$").FindStringSubmatch(d.xdotool("getwindowname", d.window))
		return groups != nil
	})
	return groups
}

func (d driver) press(key string) { d.xdotool("key", key) }

// mouse moves the pointer, and then does as xdotool is told.
func (d driver) mouse(to display.Vec, then ...string) {
	d.xdotool(append([]string{"mousemove", "--window", d.window, fmt.Sprintf("%.0f", to.X), fmt.Sprintf("%.0f", to.Y)}, then...)...)
}

// pause returns the time at which the window stopped.
func (d driver) pause() time.Duration {
	d.Helper()
	d.press("space")
	stopped, _ := strconv.Atoi(d.awaitTitle(`paused .* (\d+) ms`)[1])
	return time.Duration(stopped) * ms
}

func (d driver) screenshot() *image.RGBA {
	d.Helper()
	d.press("F12")
	var keyframes []string
	d.await("a screenshot", func() bool {
		if keyframes, _ = filepath.Glob(filepath.Join(d.cmd.Dir, "*.png")); len(keyframes) == 0 {
			return false
		}
		file, _ := os.ReadFile(keyframes[0])
		return bytes.HasSuffix(file, []byte("IEND\xaeB`\x82"))
	})
	defer os.Remove(keyframes[0])
	return fixture.ReadPNG(d.T, keyframes[0])
}

func (d driver) awaitExit() {
	d.Helper()
	watchdog := time.AfterFunc(30*time.Second, func() { _ = d.cmd.Process.Kill() })
	defer watchdog.Stop()
	if err := d.cmd.Wait(); err != nil {
		d.Fatal(err)
	}
}

func (d driver) quit(key string) {
	d.Helper()
	d.press(key)
	d.awaitExit()
}

// awaitPicture waits until the window holds exactly the mirror's picture, apart from its sliders.
func (d driver) awaitPicture(m *mirror) {
	d.Helper()
	tracks := m.Regions().Sliders
	// A slider's label is above its track.
	row := tracks[0].Grow(1.2 * tracks[0].Size().Y).Pixels()
	row.Min.X, row.Max.X, row.Max.Y = 0, m.picture.Size.X, tracks[0].Pixels().Max.Y
	masked := func(picture *image.RGBA) []byte {
		draw.Draw(picture, row, image.Black, image.Point{}, draw.Src)
		return picture.Pix
	}
	want := masked(new(raster.Rasteriser).Draw(m.picture))
	d.await("the picture of "+m.Title(), func() bool { return bytes.Equal(masked(d.screenshot()), want) })
}

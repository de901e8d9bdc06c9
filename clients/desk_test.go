package clients

import (
	"bytes"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// A window needs a process of its own, so the window tests build the program and run it.
var (
	programDir string
	program    = sync.OnceValues(func() (path string, err error) {
		if programDir, err = os.MkdirTemp("", "synclab"); err != nil {
			return "", err
		}
		path = filepath.Join(programDir, "synclab")
		if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, "../cmd/synclab").CombinedOutput(); err != nil {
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

// desk is a running program and the means to work one of its windows.
type desk struct {
	*testing.T
	cmd    *exec.Cmd
	window string
}

func start(t *testing.T, commandLine string) desk {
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
	d := desk{T: t, cmd: exec.CommandContext(t.Context(), path, strings.Fields(commandLine)...)}
	var log bytes.Buffer
	d.cmd.Dir, d.cmd.Env, d.cmd.Stderr = t.TempDir(), append(os.Environ(), "EBITENGINE_SCREENSHOT_KEY=p"), &log
	if err := d.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = d.cmd.Wait() // The end of the test has killed it.
		t.Log(&log)
	})
	return d
}

// openDesk starts a command that opens one window.
func openDesk(t *testing.T, commandLine string) desk {
	t.Helper()
	d := start(t, commandLine)
	return d.at(d.awaitWindows(1, "--pid", strconv.Itoa(d.cmd.Process.Pid), "--name", "synclab")[0])
}

func (d desk) awaitWindows(count int, search ...string) (windows []string) {
	d.Helper()
	d.await(fmt.Sprint(count, " windows"), func() bool {
		found, _ := exec.Command("xdotool", append([]string{"search", "--all", "--onlyvisible"}, search...)...).Output()
		windows = strings.Fields(string(found))
		return len(windows) == count
	})
	return windows
}

// at turns to a window.
func (d desk) at(window string) desk {
	d.window = window
	d.xdotool("windowfocus", "--sync", window)
	return d
}

func (d desk) xdotool(args ...string) string {
	d.Helper()
	output, err := exec.Command("xdotool", args...).CombinedOutput()
	if err != nil {
		d.Fatalf("xdotool %v: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func (d desk) await(what string, happened func() bool) {
	d.Helper()
	for deadline := time.Now().Add(30 * time.Second); !happened(); time.Sleep(20 * ms) {
		if time.Now().After(deadline) {
			d.Fatal("gave up waiting for", what)
		}
	}
}

// awaitTitle returns the groups of a pattern, once the title ends with it.
func (d desk) awaitTitle(pattern string) (groups []string) {
	d.Helper()
	d.await("a title like "+pattern, func() bool {
		groups = regexp.MustCompile(pattern + "$").FindStringSubmatch(d.xdotool("getwindowname", d.window))
		return groups != nil
	})
	return groups
}

func (d desk) press(key string) { d.xdotool("key", key) }

// mouse moves the pointer, and then does as xdotool is told.
func (d desk) mouse(to vec, then ...string) {
	d.xdotool(append([]string{"mousemove", "--window", d.window, fmt.Sprintf("%.0f", to.x), fmt.Sprintf("%.0f", to.y)}, then...)...)
}

// pause returns the time at which the window stopped.
func (d desk) pause() time.Duration {
	d.Helper()
	d.press("space")
	stopped, _ := strconv.Atoi(d.awaitTitle(`paused .* (\d+) ms`)[1])
	return time.Duration(stopped) * ms
}

func (d desk) screenshot() *image.RGBA {
	d.Helper()
	d.press("p")
	var shots []string
	d.await("a screenshot", func() bool {
		if shots, _ = filepath.Glob(filepath.Join(d.cmd.Dir, "*.png")); len(shots) == 0 {
			return false
		}
		file, _ := os.ReadFile(shots[0])
		return bytes.HasSuffix(file, []byte("IEND\xaeB`\x82"))
	})
	defer os.Remove(shots[0])
	return readPNG(d.T, shots[0])
}

// awaitPicture waits until the window holds exactly the picture of s, apart from its sliders.
func (d desk) awaitPicture(s *show, size image.Point) {
	d.Helper()
	want := drawn(s, size)
	want.fill(want.layout.sliders, paper)
	d.await("the picture of "+s.windowTitle(), func() bool {
		got := canvas{image: d.screenshot()}
		got.fill(want.layout.sliders, paper)
		return bytes.Equal(got.image.Pix, want.image.Pix)
	})
}

func (d desk) awaitExit() {
	d.Helper()
	watchdog := time.AfterFunc(30*time.Second, func() { _ = d.cmd.Process.Kill() })
	defer watchdog.Stop()
	if err := d.cmd.Wait(); err != nil {
		d.Fatal(err)
	}
}

func (d desk) quit(key string) {
	d.Helper()
	d.press(key)
	d.awaitExit()
}

package clients

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/sim"
)

// A window needs a process of its own, so the test binary runs itself with the start time in this variable.
const watchAtVariable = "SYNCLAB_TEST_WATCH_AT"

const exitNoDisplay = 3

func TestMain(m *testing.M) {
	at, err := time.ParseDuration(os.Getenv(watchAtVariable))
	if err != nil {
		os.Exit(m.Run())
	}
	if err := Watch(longMatch(), WatchOptions{At: at}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		if errors.Is(err, ErrNoDisplay) {
			os.Exit(exitNoDisplay)
		}
		os.Exit(1)
	}
}

// longMatch cannot play to its end while a test waits for something else.
func longMatch() []*recording.Recording {
	s := field(sim.At(0, 0), sim.At(0, 140), sim.At(300, 140))
	s.Duration = 100 * time.Second
	r := staged(s, orders{1: {order(1, sim.Throw, 0, 0)}, 4: {order(0, sim.Move, 300, 0)}})
	return []*recording.Recording{r, r}
}

func watcher(t *testing.T, at time.Duration, env ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self)
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), append(env, watchAtVariable+"="+at.String())...)
	return cmd
}

func TestNoDisplayIsAnErrorAndNotAPanic(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only X11 finds its display through the environment")
	}
	for _, display := range []string{"", "not a display"} {
		cmd := watcher(t, 0, "DISPLAY="+display, "WAYLAND_DISPLAY=")
		if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != exitNoDisplay {
			t.Errorf("DISPLAY=%q: %v\n%s", display, cmd.ProcessState, output)
		}
	}
}

// desk is a real window and the means to work it.
type desk struct {
	*testing.T
	cmd    *exec.Cmd
	window string
}

func openDesk(t *testing.T, at time.Duration) desk {
	t.Helper()
	if os.Getenv("DISPLAY") == "" {
		t.Skip("no DISPLAY")
	}
	if _, err := exec.LookPath("xdotool"); err != nil {
		t.Skip("no xdotool")
	}
	d := desk{T: t, cmd: watcher(t, at, "EBITENGINE_SCREENSHOT_KEY=p")}
	var log bytes.Buffer
	d.cmd.Stderr = &log
	if err := d.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = d.cmd.Wait() // The end of the test has killed it.
		t.Log(&log)
	})
	d.await("the window to open", func() bool {
		found, _ := exec.Command("xdotool", "search", "--all", "--onlyvisible", "--pid", strconv.Itoa(d.cmd.Process.Pid), "--name", "synclab").Output()
		d.window = strings.TrimSpace(string(found))
		return d.window != ""
	})
	d.xdotool("windowfocus", "--sync", d.window)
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

func (d desk) press(key string) { d.xdotool("key", "--window", d.window, key) }

// pause returns the time at which the window stopped.
func (d desk) pause() time.Duration {
	d.Helper()
	d.press("space")
	stopped, _ := strconv.Atoi(d.awaitTitle(`paused .* (\d+) ms`)[1])
	return time.Duration(stopped) * ms
}

// awaitPicture waits until the window holds exactly the picture of s.
func (d desk) awaitPicture(s *show, size image.Point) {
	d.Helper()
	want := drawn(s, size).image
	d.await("the picture of "+s.windowTitle(), func() bool {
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
		return bytes.Equal(readPNG(d.T, shots[0]).Pix, want.Pix)
	})
}

func (d desk) quit(key string) {
	d.Helper()
	// The window may be gone before the key comes up, which xdotool takes for an error.
	_ = exec.Command("xdotool", "key", "--window", d.window, key).Run()
	watchdog := time.AfterFunc(30*time.Second, func() { _ = d.cmd.Process.Kill() })
	defer watchdog.Stop()
	if err := d.cmd.Wait(); err != nil {
		d.Fatalf("after %s: %v", key, err)
	}
}

func TestWindowStepsPicksPlayersAndResizes(t *testing.T) {
	d, s := openDesk(t, 900*ms), newShow(longMatch())
	s.at, s.paused = 900*ms, true
	d.awaitPicture(s, small)

	for _, step := range [][2]string{{"Right", "920"}, {"Left", "900"}, {"Left", "880"}} {
		d.press(step[0])
		d.awaitTitle(" " + step[1] + " ms")
	}
	d.press("Tab")
	s.at, s.right = 880*ms, 1
	d.awaitPicture(s, small)

	d.press("shift+Tab")
	d.xdotool("windowsize", d.window, "1440", "810")
	s.left = 2
	d.awaitPicture(s, image.Pt(1440, 810))
	d.quit("Escape")
}

func TestWindowPlaysPausesJumpsAndRestarts(t *testing.T) {
	d := openDesk(t, 0)
	d.awaitTitle("playing · 1× speed")
	d.press("Down")
	d.awaitTitle("playing · 0.5× speed")
	if d.pause() == 0 {
		t.Error("the playhead never moved")
	}
	d.press("Up")
	d.awaitTitle(`paused · 1× speed · \d+ ms`)

	track := newLayout(vec{baseWidth, baseHeight}, 2).track()
	threeQuarters := vec{track.low.lerp(track.high, 0.75).x, track.centre().y}
	d.xdotool("mousemove", "--window", d.window, fmt.Sprintf("%.0f", threeQuarters.x), fmt.Sprintf("%.0f", threeQuarters.y), "click", "1")
	d.awaitTitle(` 7[45]\d\d\d ms`)

	d.press("r")
	d.awaitTitle("playing · 1× speed")
	if at := d.pause(); at > 70*time.Second {
		t.Errorf("after a restart the playhead is at %v", at)
	}
	d.quit("q")
}

package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/netcode"
)

// process is a running synclab, which testscript.Main has put on the path.
type process struct {
	*exec.Cmd
	t              testing.TB
	stdout, stderr lineLog
	reading        sync.WaitGroup
}

type lineLog struct {
	sync.Mutex
	lines []string
}

func (l *lineLog) fill(from io.Reader) {
	for lines := bufio.NewScanner(from); lines.Scan(); {
		l.Lock()
		l.lines = append(l.lines, lines.Text())
		l.Unlock()
	}
}

func (l *lineLog) read() []string {
	l.Lock()
	defer l.Unlock()
	return slices.Clip(l.lines)
}

func startSynclab(t testing.TB, args ...string) *process {
	t.Helper()
	return startProcess(t, exec.CommandContext(t.Context(), "synclab", args...))
}

func startProcess(t testing.TB, cmd *exec.Cmd) *process {
	t.Helper()
	p := &process{Cmd: cmd, t: t}
	stdout, outErr := p.StdoutPipe()
	stderr, errErr := p.StderrPipe()
	if err := errors.Join(outErr, errErr, p.Start()); err != nil {
		t.Fatal(err)
	}
	p.reading.Go(func() { p.stdout.fill(stdout) })
	p.reading.Go(func() { p.stderr.fill(stderr) })
	t.Cleanup(func() { p.exitStatus() })
	return p
}

func (p *process) exitStatus() int {
	p.reading.Wait()
	_ = p.Wait()
	return p.ProcessState.ExitCode()
}

// await returns the first line that is wanted. The limit is only for a test that has failed.
func (p *process) await(log *lineLog, what string, wanted func(line string) bool) string {
	p.t.Helper()
	for limit := time.Now().Add(time.Minute); time.Now().Before(limit); time.Sleep(20 * time.Millisecond) {
		if lines := log.read(); slices.ContainsFunc(lines, wanted) {
			return lines[slices.IndexFunc(lines, wanted)]
		}
	}
	p.t.Fatalf("%s never printed %s; its errors:\n%s", p.Args[1], what, strings.Join(p.stderr.read(), "\n"))
	return ""
}

func (p *process) invite() string {
	p.t.Helper()
	return p.await(&p.stdout, "an invite", func(string) bool { return true })
}

// screenLine is what `join --bot` prints.
type screenLine struct {
	Format  int
	MS      float64
	You     string
	PingMS  float64 `json:"ping_ms"`
	Players []screenPlayer
}

type screenPlayer struct {
	Name string
	X, Y float64
	HP   int
}

func (p *process) awaitScreen(what string, wanted func(screenLine) bool) (screen screenLine) {
	p.t.Helper()
	decode := func(line string) (screen screenLine) {
		if err := json.Unmarshal([]byte(line), &screen); err != nil {
			p.t.Fatal(err)
		}
		return screen
	}
	return decode(p.await(&p.stdout, what, func(line string) bool { return wanted(decode(line)) }))
}

// awaitWalk returns the first screen on which a player has moved. Before that, a newcomer
// holds its first snapshot until the time that it draws has reached it.
func (p *process) awaitWalk(name string) screenLine {
	p.t.Helper()
	first := p.awaitScreen(name, func(s screenLine) bool { return s.x(name) >= 0 })
	return p.awaitScreen(name+" walking", func(s screenLine) bool { return s.x(name) > first.x(name) })
}

func (p *process) wantEnd(status int, text string) {
	p.t.Helper()
	if got, said := p.exitStatus(), strings.Join(p.stderr.read(), "\n"); got != status || !strings.Contains(said, text) || strings.Contains(said, "goroutine ") {
		p.t.Errorf("%s exited %d, want %d and %q:\n%s", p.Args[1], got, status, text, said)
	}
}

func needSignals(t testing.TB) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the rest sends a signal, which Windows cannot")
	}
}

func (p *process) interrupt() { p.signal(os.Interrupt) }

func (p *process) signal(signal os.Signal) {
	p.t.Helper()
	needSignals(p.t)
	if err := p.Process.Signal(signal); err != nil {
		p.t.Fatal(err)
	}
}

// x is where a screen shows a player, or NaN.
func (s screenLine) x(name string) float64 {
	if i := slices.IndexFunc(s.Players, func(p screenPlayer) bool { return p.Name == name }); i >= 0 {
		return s.Players[i].X
	}
	return math.NaN()
}

func scenarioFile(t testing.TB, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "live.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Each walk outlasts the test. Positions are compared at equal game times, so a busy machine changes nothing.
const walkers = `
tick_rate: 30
frame_rate: 30
rules: {speed: 10}
netcode: {timeout: 2s}
players:
  - {start: [0, 0], script: [{at: 0, move: [1000, 0]}]}
  - {start: [0, 300], script: [{at: 0, move: [1000, 300]}]}
  - {start: [0, 600], script: [{at: 0, move: [1000, 600]}]}
`

// These spend their time waiting, so they all run at once however few the cores are.
func TestServeAndJoin(t *testing.T) {
	t.Parallel()
	var all sync.WaitGroup
	for _, model := range models() {
		all.Go(func() { t.Run("players come and go under "+model.Name, func(t *testing.T) { comeAndGo(t, model) }) })
	}
	all.Go(func() { t.Run("what keeps a player out is named", keepPlayersOut) })
	all.Wait()
}

func comeAndGo(t *testing.T, model netcode.Model) {
	const speed = 10.0 / 1000
	server := startSynclab(t, "serve", scenarioFile(t, walkers), "--model", model.Name)
	join := func(name string) *process {
		return startSynclab(t, "join", server.invite(), "--bot", "--name", name, "--ping", "40", "--screen", "30ms")
	}
	ada := join("Ada")
	ada.awaitScreen("its walk", func(s screenLine) bool { return s.x("Ada") > 3 })
	bob := join("Bob")
	first := bob.awaitWalk("Ada")
	// A predicting client draws itself ahead of its screen's time, so the witness is a third player.
	cy := join("Cy")
	seen := cy.awaitWalk("Ada")
	later := bob.awaitScreen("that time", func(s screenLine) bool { return s.MS >= seen.MS })
	own := ada.awaitScreen("that time", func(s screenLine) bool { return s.MS >= first.MS })
	if want := later.x("Ada") - speed*(later.MS-seen.MS); math.Abs(seen.x("Ada")-want) > 0.1 {
		t.Errorf("on joining, Cy sees Ada at %v, and Bob saw it at %v", seen.x("Ada"), want)
	}
	if want := own.x("Ada") - speed*(own.MS-first.MS); model.Name != "rollback" && math.Abs(first.x("Ada")-want) > 0.1 {
		t.Errorf("on joining, Bob sees Ada at %v, and Ada saw itself at %v", first.x("Ada"), want)
	}
	startSynclab(t, "join", server.invite(), "--bot").wantEnd(1, "the server is full: all 3 seats are taken")

	cy.awaitScreen("itself walking", func(s screenLine) bool { return s.x("Cy") > 0 })
	walked := cy.awaitWalk("Bob")
	if err := bob.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	var gone screenLine
	for _, rest := range []*process{ada, cy} {
		gone = rest.awaitScreen("Bob gone", func(s screenLine) bool { return s.MS > walked.MS && s.x("Cy") > 0 && math.IsNaN(s.x("Bob")) })
		rest.awaitScreen("play going on", func(s screenLine) bool { return s.x("Ada") > gone.x("Ada")+3 && s.x("Cy") > gone.x("Cy")+3 })
	}
	bob = join("Bob")
	back := bob.awaitScreen("itself again", func(s screenLine) bool { return s.MS > gone.MS && s.x("Bob") >= walked.x("Bob") })
	ada.awaitScreen("Bob walking again", func(s screenLine) bool { return s.MS > back.MS && s.x("Bob") > back.x("Bob")+1 })

	cy.interrupt()
	cy.wantEnd(0, "as Cy, in seat 3 of 3")
	server.await(&server.stderr, "Cy's leaving", func(line string) bool { return strings.Contains(line, "msg=left name=Cy") })
	server.interrupt()
	server.wantEnd(0, "msg=stopped")
	ada.wantEnd(0, "the server has shut down")
}

func keepPlayersOut(t *testing.T) {
	server := startSynclab(t, "serve", "duel", "--model", "authority")
	parts := strings.Split(server.invite(), "/")
	address, fingerprint := parts[2], parts[3]
	startSynclab(t, "join", server.invite()+"X", "--bot").wantEnd(2, "the invite's secret is wrong")
	startSynclab(t, "join", strings.Replace(server.invite(), fingerprint, strings.Repeat("0", len(fingerprint)), 1), "--bot").
		wantEnd(2, "does not match the invite's fingerprint")
	startSynclab(t, "serve", "duel", "--model", "authority", "--listen", address).wantEnd(2, "is already in use")

	player := startSynclab(t, "join", server.invite(), "--bot", "--name", `a" b=%d`)
	server.await(&server.stderr, "the name in quotes", func(line string) bool { return strings.Contains(line, `msg=joined name="a\" b=%d" seat=1`) })
	player.await(&player.stderr, "its seat", func(line string) bool { return strings.Contains(line, `as a" b=%d, in seat 1`) })
	if err := server.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	player.wantEnd(1, "lost the server")
}

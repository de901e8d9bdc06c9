package web_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/clients/internal/browsertest"
)

// exported returns the address of an export on a plain file server, under a path, and its size in bytes.
func exported(t testing.TB, program browsertest.Program, args ...string) (url string, size int64) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "site")
	program.Run(t, append([]string{"web", "--export", dir}, args...)...)
	files, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		info, _ := file.Info()
		size += info.Size()
	}
	host := httptest.NewServer(http.StripPrefix("/some/course/", http.FileServer(http.Dir(dir))))
	t.Cleanup(host.Close)
	return host.URL + "/some/course/", size
}

func TestTheExportRunsAloneAndGivesTheNativeHashes(t *testing.T) {
	program := browsertest.Synclab(t)
	url, size := exported(t, program)
	if t.Logf("the export has %d bytes", size); size >= 4_000_000 {
		t.Error("that is 4 MB or more")
	}
	p := browsertest.Open(t, url)
	p.WaitText(".caption", "P2 hits P1")
	p.Shot("first")
	p.Click("#models [value=all]")
	p.Click("[data-show=figures]")
	for _, name := range []string{"spear", "duel", "fight", "firefight", "corner", "late-join", "maze"} {
		p.Set("#scenario", name)
		wantMatch(t, p, name)
	}
	p.Set("#scenario", "spear")
	p.Click("#watch [data-panel=settings]")
	p.Set("[name='P1.loss']", "20")
	wantMatch(t, p, "spear --set P1.loss=20")
	p.Click("#share")
	p.Click("#save-png")
	p.Downloaded("spear.png")

	p.Go(url + "learn.html#lesson=spear&lang=ko&guess=1")
	p.WaitText("#told", "5번 틱")
	p.Wait("described('.presses').includes('arrives at 450 ms')")
	p.Click("#controls [value=rollback]")
	p.Wait("$('.outcome').dataset.outcome === 'rewound'")

	p.Go(url + "#tab=sweep&scenario=duel&set=duration=3s&vary=P2.ping=20,200&matches=2")
	p.WaitText("#sweep-status", "16 of 16 matches")
	p.Click("[data-tab=play]")
	p.WaitText("#countdown", "You are P1")
	p.Click("#start")
	p.WaitText("#summary", "Attacks that hit")
}

func TestAnExportHasAUsersOwnGameAndWhatWasNamed(t *testing.T) {
	program, recorded := browsertest.Build(t, "docs/examples/game"), filepath.Join(t.TempDir(), "mine.rec")
	program.Run(t, "run", "example", "--model", "authority", "--record", recorded)
	url, _ := exported(t, program, recorded)
	p := browsertest.Open(t, url)
	p.Wait("text('#models label') === 'authority' && described('.screen').includes(' at ')")
	p.Set("#scenario", "example")
	p.Click("[data-show=figures]")
	p.Wait("text('.hash') === %q", hashes(t, program, "example", "--model", "lockstep"))
}

func TestAnExportSaysWhatItLacks(t *testing.T) {
	program, taken := string(browsertest.Synclab(t)), filepath.Dir(writeFile(t, "index.html", "mine"))
	for _, c := range []struct{ dir, env, out, want string }{
		{".", "PATH=" + t.TempDir(), t.TempDir(), "needs Go; install it"},
		{t.TempDir(), "GOPROXY=off", t.TempDir(), "needs its source; run it in the folder"},
		{".", "GOPROXY=off", taken, "not an earlier export"},
	} {
		command := exec.Command(program, "web", "--export", c.out)
		command.Dir, command.Env = c.dir, append(os.Environ(), c.env)
		if said, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != 2 || !strings.Contains(string(said), c.want) {
			t.Errorf("want status 2 and %q, got %d and %s", c.want, command.ProcessState.ExitCode(), said)
		}
	}
	if string(read(t, filepath.Join(taken, "index.html"))) != "mine" {
		t.Error("the export replaced a page that was not its own")
	}
}

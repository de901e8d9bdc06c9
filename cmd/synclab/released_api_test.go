package main

import (
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/clients"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/reports"
	"github.com/synclab-dev/synclab/rollback"
	"github.com/synclab-dev/synclab/rollback/p2p"
)

// These have moved to other packages since their release, so apidiff cannot follow them.
var (
	_ = clients.WatchOptions{At: new(time.Second), Until: time.Second, Speed: 1, Size: image.Point{}, Terminal: io.Discard, Rerun: nil,
		Sliders: []clients.Slider{{Seat: 1, Name: "", Unit: "", Value: 0.5, Max: 0.5, Step: 0.5}}}
	_    = clients.PlayOptions{Size: image.Point{}, Overlook: true, Sliders: nil, Slide: func(clients.Slider) error { return nil }, Models: []string{}, Restart: func(string) {}}
	_, _ = clients.Game.Feed, clients.Game.Press
)

func TestAProgramOfTheFirstReleaseStillDrawsAReport(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if said, err := exec.Command("synclab", "sweep", "spear", "--model", "lockstep", "--set", "expect=none", "--matches", "2", "--out", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	must(t, os.Remove(filepath.Join(dir, "summary.csv")))
	report := reports.Report{Sources: []string{dir}}
	report.Catalog.Models = append(report.Catalog.Models, lockstep.Model(), authority.Model(), rollback.Model(), p2p.Model())
	var out strings.Builder
	must(t, report.Run(&out))
	if _, err := os.Stat(filepath.Join(dir, "summary.csv")); err != nil || !strings.Contains(out.String(), report.Catalog.Models[0].Name) {
		t.Errorf("%v, after:\n%s", err, &out)
	}
}

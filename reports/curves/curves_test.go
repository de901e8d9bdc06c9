package curves_test

import (
	"bytes"
	"encoding/csv"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/curves"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/runner"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// read opens a sweep's folder, with its matches.csv as edit leaves it.
func read(t *testing.T, s sweep.Config, edit func([]byte) []byte) (curves.Plot, error) {
	return curves.Read(func(name string) (io.ReadCloser, error) {
		data := reporttest.ReadFile(t, filepath.Join(s.Dir, name))
		if name == sweep.MatchesFile {
			data = edit(data)
		}
		return io.NopCloser(bytes.NewReader(data)), nil
	}, s.Catalog)
}

func TestAPlotHasTheFiguresOfTheCommand(t *testing.T) {
	log := filepath.Join(t.TempDir(), "player.csv")
	if err := os.WriteFile(log, []byte("ping_ms\n120\n140\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	s := reporttest.NewSweep(t, reporttest.Skirmish, 3, "P2.link=lan,"+log)
	if err := runner.Play(t.Context(), s, io.Discard); err != nil {
		t.Fatal(err)
	}
	var played curves.Plot
	for plot, err := range curves.Play(s.Scenario, s.Catalog, s.Models, s.Axes[0], s.Seed, s.Matches) {
		if err != nil {
			t.Fatal(err)
		}
		played = plot()
	}
	rows, _ := csv.NewReader(bytes.NewReader(reporttest.ReadFile(t, filepath.Join(s.Dir, sweep.SummaryFile)))).ReadAll()
	row := rows[slices.IndexFunc(rows, func(row []string) bool {
		return slices.Equal(row[:4], []string{played.Models[1], log, "P2", "response_ms.mean"})
	})]
	want, _ := strconv.ParseFloat(row[4], 64)
	if got := played.Panels[len(played.Panels)-1].Estimates[1][1]; math.Abs(got.Mean-want) > 1e-3 || got.N != 3 || want == 0 {
		t.Errorf("the plot has %+v, and summary.csv %v", got, row)
	}

	asExcelSaves := func(data []byte) []byte {
		return append([]byte("\ufeff"), bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))...)
	}
	opened, err := read(t, s, asExcelSaves)
	if err != nil || !reflect.DeepEqual(opened.Panels, played.Panels) {
		t.Errorf("the folder gives other panels: %v", err)
	}
	fileless := s.Catalog
	fileless.NoFiles = true
	if again, err := s.Scenario.With(fileless, scenario.Override{Path: "P2.link", Value: opened.Axes[0].Values[1]}); err != nil || again.Players[1].Link.Ping.Milliseconds() != 130 {
		t.Errorf("the point with a log cannot be played without its file: %v", err)
	}

	if cut, err := read(t, s, func(data []byte) []byte { return data[:len(data)-40] }); err != nil || cut.Done != cut.Total-1 {
		t.Errorf("a sweep that was killed in its last match has %d of %d: %v", cut.Done, cut.Total, err)
	}
	if _, err := read(t, s, func(data []byte) []byte { return bytes.Replace(data, []byte(",lan,"), []byte(",lte,"), 1) }); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("an edited row gives %v", err)
	}
}

func TestAPlotOfManyPlayersHasBandsOrBytes(t *testing.T) {
	const crowd = "{duration: 0.5s, tick_rate: 10, frame_rate: 10, players: [{count: 17, link: {ping: 20..140}, bot: {}}]}"
	for vary, titles := range map[string][]string{
		"all.loss=0,5": {"Damage share at 100–150 ms", "Damage share at 0–50 ms"},
		"players=2,17": {"Download", "Hub's upload"},
	} {
		s := reporttest.NewSweep(t, crowd, 1, vary)
		var got []string
		for plot, err := range curves.Play(s.Scenario, s.Catalog, s.Models[:1], s.Axes[0], s.Seed, s.Matches) {
			if got = nil; err != nil {
				t.Fatal(err)
			}
			for _, panel := range plot().Panels {
				got = append(got, panel.Title)
			}
		}
		reporttest.WantAll(t, strings.Join(got, "\n"), titles...)
	}
}

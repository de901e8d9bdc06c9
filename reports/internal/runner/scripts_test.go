package runner

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/reports/internal/limit"
	"github.com/synclab-dev/synclab/reports/internal/reporttest"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// asShard plays a sweep's first half, which draws no figures.
func asShard(s sweep.Config) sweep.Config {
	s.Shard = "1/2"
	return s
}

func TestEventsAddUpToTheMetrics(t *testing.T) {
	s := asShard(reporttest.NewSweep(t, reporttest.Skirmish, 4))
	s.Events = true
	mustRun(t, s)
	_, events := reporttest.ReadTable(t, s.Dir, sweep.EventsFile)
	_, matches := reporttest.ReadTable(t, s.Dir, sweep.MatchesFile)
	hits := 0.0
	for _, match := range matches {
		sums, responses := map[string]float64{}, 0.0
		for _, e := range events {
			switch {
			case e["model"] != match["model"] || e["seed"] != match["seed"]:
			case e["player"] != match["player"]:
				if e["target"] == match["player"] {
					sums["hits_taken"]++
				}
			case e["event"] == "hit":
				sums["hits"]++
				sums["damage"] += number(t, e["damage"])
			default:
				if sums["presses"]++; e["outcome"] == "refused" {
					sums["refused"]++
				}
				if e["response_ms"] != "" {
					responses++
					sums["response_ms.mean"] += number(t, e["response_ms"])
				}
			}
		}
		sums["response_ms.mean"] /= responses
		for _, metric := range []string{"presses", "hits", "hits_taken", "damage", "refused", "response_ms.mean"} {
			if !(math.Abs(sums[metric]-number(t, match[metric])) < 0.002) {
				t.Errorf("the events give %s %v in %v", metric, sums[metric], match)
			}
		}
		hits += sums["hits"]
	}
	if hits == 0 {
		t.Error("nobody hit")
	}
}

func TestEventsSurviveAKillAndAMerge(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.Skirmish, 3)
	s.Events = true
	dirs := runShards(t, s, 2)
	part := asShard(s)
	part.Dir = dirs[0]
	whole, matches := reporttest.ReadFile(t, part.Dir, sweep.EventsFile), reporttest.ReadFile(t, part.Dir, sweep.MatchesFile)
	// The kill came within the last match's events.
	reporttest.WriteFile(t, filepath.Join(part.Dir, sweep.EventsFile), whole[:len(whole)-30])
	reporttest.WantError(t, Play(t.Context(), part, io.Discard), sweep.EventsFile, "lacks rows")
	reporttest.WriteFile(t, filepath.Join(part.Dir, sweep.MatchesFile), bytes.Join(bytes.SplitAfter(matches, []byte("\n"))[:5], nil))
	if mustRun(t, part); !bytes.Equal(reporttest.ReadFile(t, part.Dir, sweep.EventsFile), whole) {
		t.Error("the events differ from a straight run's")
	}
	merged := Report{Sources: dirs, Dir: t.TempDir(), Catalog: reporttest.Catalog}
	if err := merged.Run(io.Discard); err != nil {
		t.Fatal(err)
	}
	mustRun(t, s)
	wantSameFiles(t, merged.Dir, s.Dir)
}

func TestJSONHasTheSummaryAndTheLimits(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.OneThrow, 2, "P2.ping=0.1s,800", "P1.ping=20", "all.loss=0", "netcode.interpolation=auto")
	s.JSON, s.Limits = true, []string{"P2.response_ms.mean<0.7s", "input_delay_ms>=0", "P1.hit_rate>=0%"}
	var out bytes.Buffer
	err := Play(t.Context(), s, &out)
	if !errors.Is(err, limit.ErrBroken) {
		t.Fatalf("got %v, want a broken limit", err)
	}
	reporttest.WantError(t, err, "P2.response_ms.mean<0.7s: under authority at P2.ping = 800 ms, P1.ping = 20 ms", "P1.hit_rate>=0%: under lockstep", "no match measured it")
	reporttest.WantNone(t, err.Error(), "input_delay_ms", "0.7s: under authority at P2.ping = 100")
	type row struct {
		Model, Player, Metric, Limit string
		Point                        map[string]json.RawMessage
		Mean                         json.Number
		Kept                         bool
		N                            int
	}
	var doc struct{ Results, Limits []row }
	if err := json.Unmarshal(out.Bytes(), &doc); err != nil {
		t.Fatal(err)
	}
	_, summary := reporttest.ReadTable(t, s.Dir, sweep.SummaryFile)
	if len(doc.Results) != len(summary) || len(doc.Limits) != 4+4+4 {
		t.Fatalf("%d results for %d rows, and %d checks", len(doc.Results), len(summary), len(doc.Limits))
	}
	for i, r := range doc.Results {
		if want := summary[i]; r.Model != want["model"] || string(r.Point["P2.ping"]) != want["P2.ping"] || string(r.Point["netcode.interpolation"]) != `"auto"` ||
			r.Player != want["player"] || r.Metric != want["metric"] || r.Mean.String() != want["mean"] || strconv.Itoa(r.N) != want["n"] {
			t.Fatalf("got %+v for %v", r, want)
		}
	}
}

func TestAServersCountersAndWarningsAreKept(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.OneThrow+"server: {tick_cost: 150ms}", 4)
	var warnings []string
	s.Shard, s.Warn = "1/2", func(message string) { warnings = append(warnings, message) }
	mustRun(t, s)
	_, rows := reporttest.ReadTable(t, s.Dir, sweep.MatchesFile)
	if row := rows[2]; row["model"] != "authority" || row["tick_ms.mean"] != "150" || number(t, row["dropped_ticks"]) == 0 || rows[0]["input_delay_ms"] == "" {
		t.Errorf("got %v", rows)
	}
	if len(warnings) != 1 || !strings.HasPrefix(warnings[0], "authority: the server's mean tick") || !strings.HasSuffix(warnings[0], "(in 2 matches, first with --seed 8)") {
		t.Errorf("got %q", warnings)
	}
}

func TestAPreciseSweepGoesOnToTheSameFiles(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.Skirmish, 1000)
	s.Models, s.Precision = s.Models[1:], []string{"12%"}
	stopped := s
	stopped.Dir = t.TempDir()
	reporttest.WantAll(t, mustRun(t, s), "Every interval has damage_share within ±12%.")
	_, summary := reporttest.ReadTable(t, s.Dir, sweep.SummaryFile)
	if share := summary[0]; number(t, share["ci_high"])-number(t, share["ci_low"]) > 0.24 || number(t, share["n"]) <= 20 || number(t, share["n"]) > 200 {
		t.Errorf("got %v", share)
	}
	runAndStop(t, stopped, 10)
	runAndStop(t, stopped, 40)
	mustRun(t, stopped)
	wantSameFiles(t, stopped.Dir, s.Dir)
	s.Precision = []string{"5%"}
	reporttest.WantError(t, Play(t.Context(), s, io.Discard), "it has --precision 12% --matches 1000")
}

func TestAPrecisionThatNothingMeasuresIsRefused(t *testing.T) {
	s := reporttest.NewSweep(t, reporttest.Counting, 2)
	s.Precision = []string{"1%"}
	reporttest.WantError(t, Play(t.Context(), s, io.Discard), "no match measured that")
	s.Precision = []string{"taps=0.001"}
	reporttest.WantAll(t, mustRun(t, s), "Not every interval has taps within ±0.001", "--matches 2")
}

func TestAFolderOfFormat1GoesOn(t *testing.T) {
	const sample = "testdata/sweep-format-1"
	held, _ := sweep.ReadManifest(reporttest.ReadFile(t, sample, sweep.ManifestFile))
	s := reporttest.NewSweep(t, held.ScenarioText, held.Seeds.Count, "P2.ping="+strings.Join(held.StoredAxes[0].Values, ","), "netcode.interpolation="+strings.Join(held.StoredAxes[1].Values, ","))
	s.Seed = held.Seeds.First
	if err := os.CopyFS(s.Dir, os.DirFS(sample)); err != nil {
		t.Fatal(err)
	}
	lines := bytes.SplitAfter(reporttest.ReadFile(t, sample, sweep.MatchesFile), []byte("\n"))
	kept := bytes.Join(lines[:7], nil)
	reporttest.WriteFile(t, filepath.Join(s.Dir, sweep.MatchesFile), kept)
	reporttest.WantError(t, Play(t.Context(), s, io.Discard), "synclab 0.1.0 made it", "--mix-versions")
	s.MixVersions = true
	reporttest.WantAll(t, mustRun(t, s), "played by synclab 0.1.0 and v1")
	if now := reporttest.ReadFile(t, s.Dir, sweep.MatchesFile); !bytes.HasPrefix(now, kept) || bytes.Count(now, []byte("\n")) != len(lines)-1 {
		t.Errorf("the rows are now:\n%s", now)
	}
	s.Seed++
	reporttest.WantError(t, Play(t.Context(), s, io.Discard), "--seed 1")
}

func TestMixedVersionsShareTheirTraces(t *testing.T) {
	log := filepath.Join(t.TempDir(), "rtt.csv")
	reporttest.WriteFile(t, log, []byte("rtt_ms\n20\n30\n"))
	s := asShard(reporttest.NewSweep(t, reporttest.OneThrow, 2, "P2.link="+log))
	mustRun(t, s)
	s.Version, s.MixVersions = "v2", true
	mustRun(t, s)
	reporttest.WriteFile(t, log, []byte("rtt_ms\n200\n300\n"))
	reporttest.WantError(t, Play(t.Context(), s, io.Discard), "holds a different sweep")

	// The first release kept no copies.
	held, _ := sweep.ReadManifest(reporttest.ReadFile(t, s.Dir, sweep.ManifestFile))
	held.Traces, held.NamesFiles = nil, true
	var text bytes.Buffer
	if err := held.Write(&text); err != nil {
		t.Fatal(err)
	}
	reporttest.WriteFile(t, filepath.Join(s.Dir, sweep.ManifestFile), text.Bytes())
	mustRun(t, s)
}

package compare

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/internal/wholefile"
	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/limit"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

const (
	jsonFormat = 1
	tableFile  = "differences.csv"
	figureName = "forest"
	// tableColumns end the table's header.
	tableColumns = "player,metric,a,b,diff,ci_low,ci_high,n,verdict"
)

var tableKind = wholefile.Kind{Name: "table of differences", Matches: func(file io.ReaderAt, size int64) bool {
	header, _ := csv.NewReader(io.NewSectionReader(file, 0, size)).Read() // What cannot be read does not match.
	return strings.HasSuffix(strings.Join(header, ","), tableColumns)
}}

// checkFolder keeps matches from being played in vain.
func checkFolder(dir string) error {
	if dir == "" {
		return nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("cannot keep files in %s (%w): give --out a folder that you can write to", dir, err)
	}
	return tableKind.Check(filepath.Join(dir, tableFile))
}

func (r *result) save(dir string) ([]string, error) {
	table := filepath.Join(dir, tableFile)
	if err := tableKind.Write(table, r.writeCSV); err != nil {
		return nil, err
	}
	figures, err := chart.WriteFiles(dir, []chart.NamedFigure{{Name: figureName, Figure: r.forest()}})
	return append(figures, table), err
}

func (r *result) writeCSV(w io.Writer) error {
	// The writer keeps its first error for the end.
	rows := csv.NewWriter(w)
	_ = rows.Write(append(r.b.KeyHeader(), strings.Split(tableColumns, ",")...))
	for _, d := range r.differences {
		if d.isGroup {
			continue
		}
		means := []string{format.CSVText(d.Player), format.CSVText(d.Metric), sweep.CSVNumber(d.Before.Mean()), sweep.CSVNumber(d.After.Mean())}
		_ = rows.Write(slices.Concat(r.b.Key(d.Cell), means, sweep.CSVEstimate(d.Estimate), []string{d.verdictWord()}))
	}
	rows.Flush()
	return rows.Error()
}

type comparisonJSON struct {
	Format int    `json:"format"`
	A      string `json:"a"`
	B      string `json:"b"`
	// Matches counts the pairs for each model and point.
	Matches int `json:"matches"`
	// SameSeeds counts those of them that share a seed.
	SameSeeds int `json:"same_seeds"`
	// Failed counts the matches that failed or desynced.
	Failed int `json:"failed"`
	// Changed counts the differences and bands that are not `unclear`.
	Changed int `json:"changed"`
	// Notes are the answer, and what was left out, in sentences.
	Notes []string `json:"notes"`
	// Limits has a row for each difference that a limit covers. A model or point that B lacks has one with `n` 0, which is not kept.
	Limits []checkJSON `json:"limits"`
	// Bands has, for over 16 players, the differences in the mean of `all` and of each band of ping, which `player` names.
	Bands []differenceJSON `json:"bands,omitempty"`
}

type differenceJSON struct {
	Model string `json:"model"`
	// ModelA is A's model, if that is another.
	ModelA string                     `json:"model_a,omitempty"`
	Point  map[string]json.RawMessage `json:"point,omitempty"`
	Player string                     `json:"player"`
	Metric string                     `json:"metric"`
	A      *json.Number               `json:"a"`
	B      *json.Number               `json:"b"`
	// Diff is B's mean less A's.
	Diff *json.Number `json:"diff"`
	sweep.JSONInterval
	// Verdict is `higher`, `lower` or `unclear`.
	Verdict string `json:"verdict"`
}

type checkJSON struct {
	limit.Check
	differenceJSON
}

func (r *result) writeJSON(w io.Writer) error {
	doc := comparisonJSON{
		jsonFormat, r.a.name, r.b.name, r.sameSeeds + r.otherSeeds, r.sameSeeds, r.a.failed + r.b.failed, r.clearCount(),
		append([]string{r.answer()}, r.notes()...), []checkJSON{}, nil,
	}
	for _, d := range r.differences {
		if d.isGroup {
			doc.Bands = append(doc.Bands, r.inJSON(d))
		}
	}
	for _, d := range r.checks {
		for _, l := range d.limits {
			doc.Limits = append(doc.Limits, checkJSON{d.check(l), r.inJSON(d)})
		}
	}
	return format.WriteJSONWithRows(w, doc, "differences", func(yield func(differenceJSON) bool) {
		for _, d := range r.differences {
			if !d.isGroup && !yield(r.inJSON(d)) {
				return
			}
		}
	})
}

func (r *result) inJSON(d *difference) differenceJSON {
	j := differenceJSON{
		Model: r.sideOf(d).Models[d.Model], Point: r.sideOf(d).JSONPoint(d.Point), Player: d.Player, Metric: d.Metric, Verdict: d.verdictWord(),
		A: sweep.JSONNumber(d.Before.Mean(), d.N > 0), B: sweep.JSONNumber(d.After.Mean(), d.N > 0),
	}
	if j.Diff, j.JSONInterval = sweep.JSONEstimate(d.Estimate); r.a.Models[d.modelA] != j.Model {
		j.ModelA = r.a.Models[d.modelA]
	}
	return j
}

package curves

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// Read returns the plot of a sweep's folder, or of as much as an unfinished one holds. Open takes a path within the folder.
func Read(open func(name string) (io.ReadCloser, error), c scenario.Catalog) (Plot, error) {
	const mostModels = 16
	c.NoFiles = true
	data, err := readAll(open, sweep.ManifestFile)
	if err != nil {
		return Plot{}, fmt.Errorf("it holds no sweep (%w): give a folder that `synclab sweep` wrote", err)
	}
	m, isSweep := sweep.ReadManifest(data)
	switch {
	case !isSweep || len(m.Models) > mostModels:
		return Plot{}, fmt.Errorf("its %s is damaged, or is not synclab's", sweep.ManifestFile)
	case m.Format > sweep.ManifestFormat:
		return Plot{}, fmt.Errorf("it is in format %d, and this synclab reads up to %d: use a newer one", m.Format, sweep.ManifestFormat)
	case m.Shard != sweep.WholeSweep:
		return Plot{}, fmt.Errorf("it is shard %s: merge the shards with `synclab report DIR... --out DIR`", m.Shard)
	}
	s, err := scenario.Parse(sweep.ManifestFile, []byte(m.ScenarioText), c)
	if err != nil {
		return Plot{}, err
	}
	d, err := sweep.NewDesign(m, s, c)
	if err != nil {
		return Plot{}, err
	}
	matches, err := open(sweep.MatchesFile)
	if err != nil {
		return Plot{}, err
	}
	defer matches.Close()
	totals, err := readMatches(d, csv.NewReader(transform.NewReader(matches, unicode.BOMOverride(transform.Nop))))
	if err != nil {
		return Plot{}, fmt.Errorf("its %s is not as the sweep wrote it: %w", sweep.MatchesFile, err)
	}
	plot := plotOf(totals)
	for _, saved := range m.Traces {
		plot.packTrace(open, saved)
	}
	return plot, nil
}

func readAll(open func(string) (io.ReadCloser, error), name string) ([]byte, error) {
	file, err := open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

func readMatches(d *sweep.Design, file *csv.Reader) (*sweep.Summary, error) {
	header, err := file.Read()
	first, end := d.PlayerColumn()+1, len(header)-len(sweep.LastColumns)
	if err != nil || first >= end || !slices.Equal(header, d.MatchesHeader(header[first:end])) {
		return nil, errors.New("it has other columns")
	}
	totals := sweep.NewSummary(d, header[first:end])
	for t := range d.Trials(sweep.WholeSweep) {
		rows, key := make([][]string, len(d.Roster(t.Point).Players)), d.MatchKey(t)
		for i := range rows {
			if rows[i], err = file.Read(); err != nil {
				// A sweep that was killed may end in the middle of a line.
				if _, after := file.Read(); errors.Is(after, io.EOF) {
					return totals, nil
				}
				return nil, err
			}
			if line, _ := file.FieldPos(0); !slices.EqualFunc(rows[i][:len(key)], key, strings.EqualFold) {
				return nil, fmt.Errorf("line %d should start with %s", line, strings.Join(key, ","))
			}
		}
		if err := add(totals, t, rows); err != nil {
			return nil, err
		}
	}
	return totals, nil
}

// packTrace puts a log's probes in place of its name on an axis, since a page may name no file.
// If the folder's copy cannot be read, the name stays, and is refused when that point is watched.
func (p *Plot) packTrace(open func(string) (io.ReadCloser, error), saved sweep.SavedTrace) {
	data, err := readAll(open, saved.Copy)
	if err != nil {
		return
	}
	log, err := trace.Parse(path.Base(saved.Copy), data, trace.Options{})
	if err != nil {
		return
	}
	for _, a := range p.Axes {
		if i := slices.Index(a.Values, saved.File); i >= 0 {
			if a.Values[i] = scenario.PackedTrace(log); !strings.HasSuffix(a.Path, "trace") {
				a.Values[i] = "{trace: " + a.Values[i] + "}"
			}
		}
	}
}

package reports

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/synclab-dev/synclab/netcode"
)

const sweepFormat = 1

// manifest is sweep.json: all that decides a sweep's results.
type manifest struct {
	Format  int    `json:"format"`
	Version string `json:"version"`
	// Scenario is the text of a scenario file with every default filled in.
	Scenario string         `json:"scenario"`
	Models   []string       `json:"models"`
	Axes     []manifestAxis `json:"axes"`
	Seeds    seedRange      `json:"seeds"`
	Shard    shard          `json:"shard"`
	// PointsHash covers the probes of the traces that the axes name.
	PointsHash string       `json:"points_hash"`
	Traces     []savedTrace `json:"traces,omitempty"`
	// NamesFiles is only read. It marks a folder whose axes name traces that it has no copies of.
	NamesFiles bool `json:"names_files,omitempty"`
}

type manifestAxis struct {
	Path string `json:"path"`
	// Unit is that of the axis's column in the CSV files.
	Unit   string   `json:"unit"`
	Values []string `json:"values"`
	// Labels are the values as that column has them.
	Labels []string `json:"labels"`
}

type seedRange struct {
	First uint64 `json:"first"`
	Count int    `json:"count"`
}

func (s Sweep) manifest() (manifest, error) {
	part, err := parseShard(s.Shard)
	m := manifest{
		Format: sweepFormat, Version: s.Version, Scenario: s.Scenario.Text(),
		Models: netcode.Names(s.Models), Axes: []manifestAxis{}, Seeds: seedRange{s.Seed, s.Matches}, Shard: part,
	}
	for _, axis := range s.Axes {
		entry := manifestAxis{Path: axis.Path, Unit: axis.Unit}
		for _, value := range axis.Values {
			entry.Values, entry.Labels = append(entry.Values, value.Text), append(entry.Labels, value.Label)
		}
		m.Axes = append(m.Axes, entry)
	}
	return m, err
}

func (m manifest) write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(m)
}

// readManifest returns false if the data is not a sweep.json of any format.
func readManifest(data []byte) (manifest, bool) {
	var m manifest
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return m, false
	}
	err = json.Unmarshal(data, &m)
	// A later format may give its fields other types.
	return m, m.Format > sweepFormat || err == nil && m.Format == sweepFormat && m.Scenario != ""
}

// difference says how m differs from the sweep that is wanted, shards apart, or is empty.
func (m manifest) difference(wanted manifest) string {
	sameAxis := func(a, b manifestAxis) bool { return a.Path == b.Path && slices.Equal(a.Values, b.Values) }
	switch {
	case m.Format != wanted.Format:
		return fmt.Sprintf("it is in format %d, from a newer synclab", m.Format)
	case m.Scenario != wanted.Scenario:
		return "its scenario differs"
	case !slices.Equal(m.Models, wanted.Models):
		return "its models differ"
	case !slices.EqualFunc(m.Axes, wanted.Axes, sameAxis):
		return "its axes differ"
	case m.Seeds != wanted.Seeds:
		return fmt.Sprintf("it has --matches %d --seed %d", m.Seeds.Count, m.Seeds.First)
	case m.Version != wanted.Version:
		return fmt.Sprintf("synclab %s made it, not %s", plain(m.Version), plain(wanted.Version))
	case m.PointsHash != wanted.PointsHash:
		return "a file that its axes name has changed"
	}
	return ""
}

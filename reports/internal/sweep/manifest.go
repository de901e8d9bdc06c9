package sweep

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/synclab-dev/synclab/internal/workers"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// ManifestFormat is the format of the folders that this version writes.
const ManifestFormat = 1

// Manifest is sweep.json: all that decides a sweep's results.
type Manifest struct {
	Format int `json:"format"`
	// Version is that of the program that began the sweep.
	Version string `json:"version"`
	// ScenarioText is the text of a scenario file with every default filled in.
	ScenarioText string         `json:"scenario"`
	Models       []string       `json:"models"`
	StoredAxes   []manifestAxis `json:"axes"`
	Seeds        seedRange      `json:"seeds"`
	Shard        Shard          `json:"shard"`
	// LaterVersions are those that went on with it under `--mix-versions`.
	LaterVersions []string `json:"later_versions,omitempty"`
	// Events is set if the folder has events.csv.
	Events bool `json:"events,omitempty"`
	// Precision is there only if `--precision` decides the number of seeds.
	Precision *Precision `json:"precision,omitempty"`
	// PointsHash covers the probes of the traces that the axes name.
	PointsHash string `json:"points_hash"`
	// Traces are the logs that the axes name.
	Traces []SavedTrace `json:"traces,omitempty"`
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

func (s Config) manifest() (Manifest, error) {
	part, err := workers.ParseShard(s.Shard)
	m := Manifest{
		Format: ManifestFormat, Version: s.Version, ScenarioText: s.Scenario.Text(),
		Models: netcode.Names(s.Models), StoredAxes: []manifestAxis{}, Seeds: seedRange{s.Seed, s.Matches}, Shard: part,
		Events: s.Events,
	}
	for _, axis := range s.Axes {
		entry := manifestAxis{Path: axis.Path, Unit: axis.Unit}
		for _, value := range axis.Values {
			entry.Values, entry.Labels = append(entry.Values, value.Text), append(entry.Labels, value.Label)
		}
		m.StoredAxes = append(m.StoredAxes, entry)
	}
	return m, err
}

func (m Manifest) Write(w io.Writer) error { return format.WriteJSON(w, m) }

// ReadManifest returns false if the data is not a sweep.json of any format.
func ReadManifest(data []byte) (Manifest, bool) {
	var m Manifest
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return m, false
	}
	err = json.Unmarshal(data, &m)
	// A later format may give its fields other types.
	return m, m.Format > ManifestFormat || err == nil && m.Format == ManifestFormat && m.ScenarioText != ""
}

// Difference says how m differs from the sweep that is wanted, shards apart, or is empty.
func (m Manifest) Difference(wanted Manifest) string {
	sameAxis := func(a, b manifestAxis) bool { return a.Path == b.Path && slices.Equal(a.Values, b.Values) }
	switch {
	case m.Format != wanted.Format:
		return fmt.Sprintf("it is in format %d, from a newer synclab", m.Format)
	case m.ScenarioText != wanted.ScenarioText:
		return "its scenario differs"
	case !slices.Equal(m.Models, wanted.Models):
		return "its models differ"
	case !slices.EqualFunc(m.StoredAxes, wanted.StoredAxes, sameAxis):
		return "its axes differ"
	case m.Precision.flags() != wanted.Precision.flags():
		return "it has " + cmp.Or(m.Precision.flags(), "no --precision")
	case m.Seeds.First != wanted.Seeds.First || m.Precision == nil && m.Seeds != wanted.Seeds:
		return fmt.Sprintf("it has --matches %d --seed %d", m.Seeds.Count, m.Seeds.First)
	case m.Events != wanted.Events:
		return "only one of the two has --events"
	case m.Version != wanted.Version:
		return fmt.Sprintf("synclab %s made it, not %s", format.Sanitize(m.Version), format.Sanitize(wanted.Version))
	case m.PointsHash != wanted.PointsHash:
		return "a file that its axes name has changed"
	}
	return ""
}

// Versions names the programs that played the matches.
func (m Manifest) Versions() string {
	return format.Sanitize(format.List(append([]string{m.Version}, m.LaterVersions...)))
}

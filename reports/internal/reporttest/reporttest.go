// Package reporttest has the scenarios and checks that the tests of reports share.
package reporttest

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/authority"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/game/spear"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// Catalog has lockstep and authority, in that order.
var Catalog = scenario.Catalog{Games: []*game.Game{spear.Game(), countingGame()}, Models: []netcode.Model{lockstep.Model(), authority.Model()}, Metrics: allMetrics()}

func allMetrics() (names []string) {
	for _, metric := range measure.Metrics() {
		names = append(names, metric.Name)
	}
	return names
}

// OneThrow has a slow player throw at a fast one who steps aside.
const OneThrow = `
name: one-throw
duration: 3s
tick_rate: 10
players:
  - {start: [0, 0], link: {ping: 400}, script: [{at: 50ms, move: [200, 0]}]}
  - {start: [0, 140], link: {ping: 800}, script: [{at: 50ms, throw: [0, 0]}]}
`

// Skirmish has bots and bad links, so every seed gives other figures.
const Skirmish = `
name: skirmish
duration: 3s
tick_rate: 30
rules: {speed: 300, spear_speed: 1400, spear_range: 900, cooldown: 300ms}
players:
  - {start: [300, 500], link: {ping: 20, jitter: 3}, bot: {}}
  - {start: [700, 500], link: {ping: 90, jitter: 8, loss: 3}, bot: {}}
`

// Parse reads a scenario with Catalog.
func Parse(t *testing.T, text string, overrides ...scenario.Override) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Parse("test.yaml", []byte(text), Catalog, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// ReadFile takes the parts of a path.
func ReadFile(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// WriteFile fails the test if it cannot write.
func WriteFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// ReadTable returns a CSV file's header, and its rows by column name.
func ReadTable(t *testing.T, dir, name string) (header string, rows []map[string]string) {
	t.Helper()
	records, err := csv.NewReader(bytes.NewReader(ReadFile(t, dir, name))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, field := range record {
			row[records[0][i]] = field
		}
		rows = append(rows, row)
	}
	return strings.Join(records[0], ","), rows
}

// SVGText checks that an SVG is well-formed and only draws, and returns its words.
func SVGText(t *testing.T, svg []byte) string {
	t.Helper()
	if bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf")) {
		t.Error("the SVG has a coordinate that is not a number")
	}
	var words strings.Builder
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return words.String()
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			words.Write(token)
		case xml.StartElement:
			if name := token.Name.Local; name != "svg" && name != "g" && name != "path" && name != "text" {
				t.Errorf("the SVG has a <%s>", name)
			}
		}
	}
}

// WantAll reports each string that text lacks.
func WantAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

// WantNone reports each string that text has.
func WantNone(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, not := range unwanted {
		if strings.Contains(text, not) {
			t.Errorf("found %q in:\n%s", not, text)
		}
	}
}

// WantError needs an error whose message has every string.
func WantError(t *testing.T, err error, wanted ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", wanted)
	}
	WantAll(t, err.Error(), wanted...)
}

// EstimateOf is the usual interval of a metric with these values.
func EstimateOf(metric string, values ...float64) stats.Estimate {
	var s stats.Sample
	for _, v := range values {
		s.Add(v)
	}
	return s.Estimate(stats.SupportOf(metric), stats.Usual)
}

// Contents maps the name of each file in dir to its text.
func Contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		files[entry.Name()] = string(ReadFile(t, dir, entry.Name()))
	}
	return files
}

package reports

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
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/lockstep"
	"github.com/synclab-dev/synclab/netcode"
)

var catalog = scenario.Catalog{Models: []netcode.Model{lockstep.Model(), authority.Model()}, Metrics: metricNames()}

// oneThrow has a slow player throw at a fast one who steps aside.
const oneThrow = `
name: one-throw
duration: 3s
tick_rate: 10
players:
  - {start: [0, 0], link: {ping: 400}, script: [{at: 50ms, move: [200, 0]}]}
  - {start: [0, 140], link: {ping: 800}, script: [{at: 50ms, throw: [0, 0]}]}
`

// skirmish has bots and bad links, so every seed gives other figures.
const skirmish = `
name: skirmish
duration: 3s
tick_rate: 30
rules: {speed: 300, spear_speed: 1400, spear_range: 900, cooldown: 300ms}
players:
  - {start: [300, 500], link: {ping: 20, jitter: 3}, bot: {}}
  - {start: [700, 500], link: {ping: 90, jitter: 8, loss: 3}, bot: {}}
`

func parse(t *testing.T, text string, overrides ...scenario.Override) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Parse("test.yaml", []byte(text), catalog, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func readFile(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func writeFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// readTable returns a CSV file's header, and its rows by column name.
func readTable(t *testing.T, dir, name string) (header string, rows []map[string]string) {
	t.Helper()
	records, err := csv.NewReader(bytes.NewReader(readFile(t, dir, name))).ReadAll()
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

// svgText checks that an SVG is well-formed and only draws, and returns its words.
func svgText(t *testing.T, svg []byte) string {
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

func wantAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func wantNone(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, not := range unwanted {
		if strings.Contains(text, not) {
			t.Errorf("found %q in:\n%s", not, text)
		}
	}
}

func wantError(t *testing.T, err error, wanted ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", wanted)
	}
	wantAll(t, err.Error(), wanted...)
}

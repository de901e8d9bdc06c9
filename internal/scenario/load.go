package scenario

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/trace"
)

const (
	// A file's packed probes do not count towards maxFileSize.
	maxFileSize = 1 << 20
	// Units, indentation and defaults make the Text of a tightly written file up to twice as long.
	maxTextSize   = 2 * maxFileSize
	maxPackedSize = 1 << 30
	startHint     = "`synclab scenarios duel` prints a file to start from"
)

// Load reads a built-in scenario or, if there is none of that name, a file.
func Load(nameOrPath string, c Catalog, overrides ...Override) (*Scenario, error) {
	text, notBuiltin := c.BuiltinText(nameOrPath)
	if notBuiltin == nil {
		return Parse(nameOrPath, text, c, overrides...)
	}
	text, err := readFile(nameOrPath)
	switch pathErr, _ := errors.AsType[*fs.PathError](err); {
	case errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(nameOrPath, `./\`):
		return nil, fmt.Errorf("no such file, and %w", notBuiltin)
	case pathErr != nil:
		return nil, fmt.Errorf("%s: %w; give the path of a scenario file, or a name that `synclab scenarios` lists", nameOrPath, pathErr.Err)
	case err != nil:
		return nil, err
	}
	return Parse(nameOrPath, text, c, overrides...)
}

// readFile stops past the limit, so that Parse refuses an endless file.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxTextSize+1))
	if err != nil || !bytes.Contains(text, []byte(trace.PackedPrefix)) {
		return text, err
	}
	rest, err := io.ReadAll(io.LimitReader(file, maxPackedSize))
	return append(text, rest...), err
}

// Parse reads a scenario file's text. The name is for messages, and stands in
// for a missing `name:`.
func Parse(name string, text []byte, c Catalog, overrides ...Override) (*Scenario, error) {
	text, packed := setPackedAside(text)
	limit := maxFileSize
	if bytes.HasPrefix(bytes.TrimPrefix(text, []byte("\ufeff")), []byte(strings.TrimSpace(longTextMark))) {
		limit = maxTextSize
	}
	if len(text) > limit {
		return nil, fmt.Errorf("%s: over %d MB, which is too large for a scenario; %s", name, limit>>20, startHint)
	}
	decoded, err := Decode(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	root, err := readYAML(decoded, func(line int) string { return fmt.Sprintf("%s:%d", name, line) })
	if err != nil {
		return nil, err
	}
	s, err := (&table{catalog: c, folder: filepath.Dir(name), packed: packed}).decode(root, nameOfFile(name))
	if err != nil || len(overrides) == 0 {
		return s, err
	}
	return s.With(c, overrides...)
}

// Decode returns a file's bytes as text, in whichever encoding its first bytes name.
func Decode(file []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), file)
	if err != nil || bytes.ContainsRune(text, 0) {
		return "", errors.New("not a text file; save the scenario as UTF-8")
	}
	return string(text), nil
}

// nameOfFile returns what a scenario with no name of its own is called.
func nameOfFile(path string) string {
	var name string
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if line(&name, maxTitle).read(cursor{node: newScalar(strings.ToValidUTF8(stem, "?"))}) != nil {
		return "scenario"
	}
	return name
}

func (t *table) decode(root *node, name string) (*Scenario, error) {
	t.Scenario = &Scenario{
		Name: name, Duration: 10 * time.Second, TickRate: 60, FrameRate: 60, SwapSeats: true,
		Netcode: game.Values{}, settings: t.catalog.settings(),
	}
	at := cursor{node: root}
	if root.shape != mapping {
		return nil, at.unlike("a scenario's keys, of which players is required; " + startHint)
	}
	// A newer file has keys that this version would call misspelt.
	if format, ok := counts.parse(at.at("format").text); ok && format > Format {
		return nil, at.at("format").errorf("this file has format %d and this synclab reads format %d; use a newer synclab", format, Format)
	}
	if root.get("players") == nil {
		root.put(newScalar("players"), &node{place: root.place}) // For the table to refuse, after any misspelt key.
	}
	if root.get(presetKey) != nil {
		if err := layPreset(root, at.at(presetKey), false); err != nil {
			return nil, err
		}
	}
	if err := t.readGame(at); err != nil {
		return nil, err
	}
	at.rate = t.TickRate
	if err := t.readNames(at); err != nil {
		return nil, err
	}
	if err := t.root().read(at); err != nil {
		return nil, err
	}
	return t.Scenario, nil
}

func (s *Scenario) names() (names []string) {
	for _, player := range s.Players {
		names = append(names, player.Name)
	}
	for _, monster := range s.Monsters {
		names = append(names, monster.Name)
	}
	return names
}

// Unreached returns a warning for each part of the scenario that a run never gets to.
// That is no error, so that a scenario can be cut short.
func (s *Scenario) Unreached() (warnings []string) {
	note := func(what string, at time.Duration) {
		if at > s.Duration {
			warnings = append(warnings, fmt.Sprintf("%s at %s comes after the end at %s; raise duration to see it", what, timeText(at), timeText(s.Duration)))
		}
	}
	for _, player := range s.Players {
		note(player.Name+"'s join", player.Joins)
		if presses := len(player.Script); presses > 0 {
			last := player.Script[presses-1].At
			if note(player.Name+"'s press", last); player.Leaves > 0 && last >= player.Leaves {
				warnings = append(warnings, fmt.Sprintf("%s's press at %s is never made, as it leaves at %s", player.Name, timeText(last), timeText(player.Leaves)))
			}
		}
	}
	if faults := len(s.Faults); faults > 0 {
		note("the fault", s.Faults[faults-1].At)
	}
	for _, e := range s.Expect {
		warning := fmt.Sprintf("expect names %s, which models leaves out; add it there to have it checked", e.Model)
		if e.Model != "" && s.Preset == "" && !s.AppliesTo(e.Model) && !slices.Contains(warnings, warning) {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

package sweep

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// TracesFolder lies in the sweep's folder.
const TracesFolder = "traces"

// SavedTrace is a ping log or table that an axis names.
type SavedTrace struct {
	// File is its path as the axis gives it.
	File string `json:"file"`
	// Copy is its path within the sweep's folder, with forward slashes.
	Copy string `json:"copy"`
}

// addTrace gives each file a folder of its own, so that it keeps its name even if another has the same.
func (m *Manifest) addTrace(file string) {
	if !slices.ContainsFunc(m.Traces, func(t SavedTrace) bool { return t.File == file }) {
		m.Traces = append(m.Traces, SavedTrace{file, path.Join(TracesFolder, strconv.Itoa(len(m.Traces)+1), filepath.Base(file))})
	}
}

// check keeps a sweep.json from elsewhere from having other files read or written.
func (t SavedTrace) check() error {
	if !filepath.IsLocal(t.Copy) || !strings.HasPrefix(filepath.ToSlash(filepath.Clean(t.Copy)), TracesFolder+"/") {
		return fmt.Errorf("the copy of a trace must lie in %s, and %s does not", TracesFolder, format.Sanitize(t.Copy))
	}
	return nil
}

// savedValue returns an axis's value with the copies in place of the files that it names,
// for a shell from which the sweep's folder is dir.
func (m Manifest) savedValue(dir, value string) string {
	copies := map[string]string{}
	for _, t := range m.Traces {
		copies[t.File] = path.Join(filepath.ToSlash(dir), t.Copy)
	}
	return scenario.Override{Value: value}.Moved(copies).Value
}

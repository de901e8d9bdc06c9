package reports

import (
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/synclab-dev/synclab/internal/scenario"
)

const tracesFolder = "traces"

// savedTrace is a ping log or table that an axis names.
type savedTrace struct {
	// File is its path as the axis gives it.
	File string `json:"file"`
	// Copy is its path within the sweep's folder, with forward slashes.
	Copy string `json:"copy"`
}

// addTrace gives each file a folder of its own, so that it keeps its name even if another has the same.
func (m *manifest) addTrace(file string) {
	if !slices.ContainsFunc(m.Traces, func(t savedTrace) bool { return t.File == file }) {
		m.Traces = append(m.Traces, savedTrace{file, path.Join(tracesFolder, strconv.Itoa(len(m.Traces)+1), filepath.Base(file))})
	}
}

// check keeps a sweep.json from elsewhere from having other files read or written.
func (t savedTrace) check() error {
	if !filepath.IsLocal(t.Copy) || !strings.HasPrefix(filepath.ToSlash(filepath.Clean(t.Copy)), tracesFolder+"/") {
		return fmt.Errorf("the copy of a trace must lie in %s, and %s does not", tracesFolder, plain(t.Copy))
	}
	return nil
}

// saveTraces copies in those that the folder lacks, each from the path that source gives.
func (f *folder) saveTraces(traces []savedTrace, source func(savedTrace) string) error {
	for _, t := range traces {
		target := filepath.Join(f.dir, t.Copy)
		if _, err := os.Stat(target); err == nil {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return f.unusable(err)
		}
		err := f.replace(t.Copy, func(w io.Writer) error {
			file, err := os.Open(source(t))
			if err != nil {
				return fmt.Errorf("cannot copy a trace that an axis names (%w): put it back", err)
			}
			defer file.Close()
			_, err = io.Copy(w, file)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// savedValue returns an axis's value with the copies in place of the files that it names,
// for a shell from which the sweep's folder is dir.
func (m manifest) savedValue(dir, value string) string {
	copies := map[string]string{}
	for _, t := range m.Traces {
		copies[t.File] = path.Join(filepath.ToSlash(dir), t.Copy)
	}
	return scenario.Override{Value: value}.Moved(copies).Value
}

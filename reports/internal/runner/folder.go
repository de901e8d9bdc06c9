package runner

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// folder is where a sweep writes. Its sweep.json marks the other files as the sweep's own.
type folder struct {
	dir  string
	lock *flock.Flock
}

// lockFolder takes a folder that has none of a sweep's files, or has this very sweep. Then the design
// takes over what the folder has settled. With mixVersions, other code may have begun the sweep.
func lockFolder(dir string, d *sweep.Design, mixVersions bool) (*folder, error) {
	var held *sweep.Manifest
	f, err := claim(dir, sweep.ManifestFile, d.Write, func(f *folder) (found bool, err error) {
		held, err = f.holds(d, mixVersions)
		return held != nil, err
	})
	if err == nil && held != nil {
		d.Manifest = *held
	}
	return f, err
}

// claim locks a folder unless holds refuses it, and writes the manifest if holds does not find it there.
func claim(dir, manifest string, write func(io.Writer) error, holds func(*folder) (bool, error)) (*folder, error) {
	f := &folder{dir, flock.New(filepath.Join(dir, sweep.LockFile))}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, f.unusable(err)
	}
	// This comes first so as to leave no lock in a folder that is not ours.
	if _, err := holds(f); err != nil {
		return nil, err
	}
	// Some clusters' file systems have no locks, and a sweep must still run there.
	if locked, err := f.lock.TryLock(); err == nil && !locked {
		return nil, fmt.Errorf("another synclab is writing to %s: wait for it, or give --out another folder", dir)
	}
	held, err := holds(f)
	if err == nil && !held {
		err = f.replace(manifest, write)
	}
	if err != nil {
		f.release()
		return nil, err
	}
	return f, nil
}

func (f *folder) release() { f.lock.Close() }

func (f *folder) unusable(cause error) error {
	return fmt.Errorf("cannot keep a sweep in %s (%w): give --out a folder that you can write to and that has room", f.dir, cause)
}

// holds returns the folder's manifest if it has this sweep, and fails if it has files in the way.
func (f *folder) holds(d *sweep.Design, mixVersions bool) (*sweep.Manifest, error) {
	data, err := os.ReadFile(filepath.Join(f.dir, sweep.ManifestFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, f.unusable(err)
	}
	m := d.Manifest
	if held, isSweep := sweep.ReadManifest(data); isSweep {
		difference, cure := held.Difference(m), "give --out another folder, or delete that sweep first"
		if held.Version != m.Version && f.differsOnlyInCode(held, d) {
			if cure = "add --mix-versions to go on with it, or give --out another folder"; mixVersions {
				difference = ""
			}
		}
		if difference != "" {
			return nil, fmt.Errorf("%s holds a different sweep (%s): %s", f.dir, difference, cure)
		}
		if held.Shard != m.Shard {
			return nil, fmt.Errorf("%s holds shard %s of this sweep, not %s: give --out another folder", f.dir, held.Shard, m.Shard)
		}
		return &held, held.Check()
	}
	names := m.FileNames()
	for _, t := range m.Traces {
		names = append(names, t.Copy)
	}
	return nil, f.wantNone(names, "sweep")
}

// wantNone fails if one of these files is in the way of a sweep, or whatever else is to be written.
func (f *folder) wantNone(names []string, what string) error {
	for _, name := range names {
		path := filepath.Join(f.dir, name)
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s is not part of a synclab %s, and would be overwritten: give --out another folder, or move that file", path, what)
		}
	}
	return nil
}

// differsOnlyInCode allows for other code spelling a scenario or hashing its traces in another way.
func (f *folder) differsOnlyInCode(held sweep.Manifest, d *sweep.Design) bool {
	s, err := scenario.Parse(sweep.ManifestFile, []byte(held.ScenarioText), d.Catalog)
	if err != nil {
		return false
	}
	for _, t := range d.Traces {
		if held.NamesFiles {
			break // It has no copies to check them against.
		}
		original, _ := os.ReadFile(t.File) // A file that cannot be read differs.
		if saved, err := os.ReadFile(filepath.Join(f.dir, t.Copy)); err != nil || !bytes.Equal(saved, original) {
			return false
		}
	}
	held.Version, held.PointsHash, held.ScenarioText = d.Version, d.PointsHash, s.Text()
	return held.Difference(d.Manifest) == ""
}

// replace writes a file under another name first, so that a file with its own name is whole.
func (f *folder) replace(name string, fill func(io.Writer) error) error {
	draft := filepath.Join(f.dir, filepath.Dir(name), "."+filepath.Base(name)+".part")
	file, err := os.Create(draft)
	if err != nil {
		return f.unusable(err)
	}
	defer os.Remove(draft)
	buffered := bufio.NewWriter(file)
	filling := fill(buffered)
	if err := errors.Join(buffered.Flush(), file.Sync(), file.Close()); err != nil {
		return f.unusable(err)
	}
	if filling != nil {
		return filling
	}
	if err := os.Rename(draft, filepath.Join(f.dir, name)); err != nil {
		return f.unusable(err)
	}
	return nil
}

func (f *folder) put(name string, data []byte) error {
	return f.replace(name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func (f *folder) extend(name string) (*os.File, error) {
	file, err := os.OpenFile(filepath.Join(f.dir, name), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, f.unusable(err)
	}
	return file, nil
}

// saveTraces copies in those that the folder lacks, each from the path that source gives.
func (f *folder) saveTraces(traces []sweep.SavedTrace, source func(sweep.SavedTrace) string) error {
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

package reports

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	manifestFile = "sweep.json"
	matchesFile  = "matches.csv"
	summaryFile  = "summary.csv"
	fairnessPNG  = "fairness.png"
	fairnessSVG  = "fairness.svg"
)

// sweepFiles starts with the manifest, which is what marks the others as a sweep's own.
var sweepFiles = []string{manifestFile, matchesFile, summaryFile, fairnessPNG, fairnessSVG}

// folder is where a sweep writes. Files gather in a draft folder inside it and move
// up when all are whole, so a sweep that is stopped spoils nothing.
type folder struct {
	dir, draft string
	manifest   manifest
	// created is set if dir did not exist before.
	created bool
}

func openFolder(dir string, m manifest) (*folder, error) {
	f := &folder{dir: dir, manifest: m}
	_, err := os.Lstat(dir)
	f.created = errors.Is(err, fs.ErrNotExist)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, f.unusable(err)
	}
	if err := f.checkClaim(); err != nil {
		return nil, err
	}
	if f.draft, err = os.MkdirTemp(dir, ".unfinished-"); err != nil {
		return nil, f.unusable(err)
	}
	return f, nil
}

func (f *folder) unusable(cause error) error {
	return fmt.Errorf("cannot keep a sweep in %s (%w): give --out a folder that you can write to", f.dir, cause)
}

// checkClaim allows a folder that has none of a sweep's files, or has this very sweep.
func (f *folder) checkClaim() error {
	data, err := os.ReadFile(filepath.Join(f.dir, manifestFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return f.unusable(err)
	}
	if held, isSweep := readManifest(data); isSweep {
		if difference := held.difference(f.manifest); difference != "" {
			return fmt.Errorf("%s holds a different sweep (%s): give --out another folder, or delete that sweep first", f.dir, difference)
		}
		return nil
	}
	for _, name := range sweepFiles {
		path := filepath.Join(f.dir, name)
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s is not part of a synclab sweep, and would be overwritten: give --out another folder, or move that file", path)
		}
	}
	return nil
}

// write drafts one file.
func (f *folder) write(name string, fill func(io.Writer) error) error {
	file, err := os.Create(filepath.Join(f.draft, name))
	if err != nil {
		return f.unusable(err)
	}
	buffered := bufio.NewWriter(file)
	if err = fill(buffered); err == nil {
		err = buffered.Flush()
	}
	return errors.Join(err, file.Close())
}

// publish moves the drafts into place. If it cannot, it keeps them: they may have taken hours.
func (f *folder) publish() error {
	if err := f.write(manifestFile, f.manifest.write); err != nil {
		return err
	}
	// Another sweep may have finished here in the meantime.
	err := f.checkClaim()
	for _, name := range sweepFiles {
		if err == nil {
			err = os.Rename(filepath.Join(f.draft, name), filepath.Join(f.dir, name))
		}
	}
	if err != nil {
		err = fmt.Errorf("%w. This sweep's files are in %s", err, f.draft)
		f.draft = ""
	}
	return err
}

// close removes what is left of the draft, and the folder too if it is new and empty.
func (f *folder) close() {
	os.RemoveAll(f.draft)
	if f.created {
		os.Remove(f.dir)
	}
}

// Package wholefile writes a file all at once or not at all, and never over one
// that synclab did not write.
package wholefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Kind is a kind of file that synclab writes.
type Kind struct {
	// Name is what messages call one, such as "recording".
	Name string
	// Matches reports whether a file of this size is one.
	Matches func(file io.ReaderAt, size int64) bool
}

// Check says why [Kind.Write] would fail at path, so that no work is done in vain.
func (k Kind) Check(path string) error {
	return discard(k.draft(path))
}

// CheckFolder says why no file could be written in dir.
func CheckFolder(dir string) error { return discard(draftIn(dir)) }

func discard(draft *os.File, err error) error {
	if err != nil {
		return err
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// Write puts what fill writes at path.
func (k Kind) Write(path string, fill func(io.Writer) error) error {
	draft, err := k.draft(path)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	buffered := bufio.NewWriter(draft)
	if err = fill(buffered); err == nil {
		err = buffered.Flush()
	}
	if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return fmt.Errorf("cannot write %q: %w", path, cause(err))
	}
	return nil
}

// draft creates the file that is renamed to path once it is whole.
func (k Kind) draft(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !k.replaces(path, info) {
		return nil, fmt.Errorf("cannot write %q: something that is not an earlier %s is there; move it or choose another name", path, k.Name)
	}
	draft, err := draftIn(filepath.Dir(path))
	if err != nil {
		return nil, fmt.Errorf("cannot write %q: %w; choose a file in a folder that exists and can be written to", path, cause(err))
	}
	return draft, nil
}

func draftIn(dir string) (*os.File, error) {
	// Not os.CreateTemp, whose files ignore the umask and are private.
	return os.OpenFile(filepath.Join(dir, ".synclab-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func (k Kind) replaces(path string, info fs.FileInfo) bool {
	if !info.Mode().IsRegular() {
		return false
	}
	old, err := os.Open(path)
	if err != nil {
		return false
	}
	defer old.Close()
	return info.Size() == 0 || k.Matches(old, info.Size())
}

// cause leaves out the draft's name, which means nothing to the user.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}

// Holds reports whether a file has these bytes at an offset.
func Holds(file io.ReaderAt, offset int64, want string) bool {
	got := make([]byte, len(want))
	count, _ := file.ReadAt(got, offset) // What cannot be read does not match.
	return string(got[:count]) == want
}

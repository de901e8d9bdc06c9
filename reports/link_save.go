package reports

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// save writes the figure as PNG and SVG, unless either would replace a file that synclab did not draw.
func (f figure) save(dir, name string) (files []string, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, cannotPlot(dir, err)
	}
	files = []string{filepath.Join(dir, name+".png"), filepath.Join(dir, name+".svg")}
	for _, path := range files {
		old, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, cannotPlot(dir, err)
		}
		if len(old) > 0 && !bytes.Contains(old, []byte(signature)) {
			return nil, fmt.Errorf("%s was not drawn by synclab, and would be overwritten: give --plot another folder, or move that file", path)
		}
	}
	for i, encode := range []func(io.Writer) error{f.writePNG, f.writeSVG} {
		var encoded bytes.Buffer
		if err := encode(&encoded); err != nil {
			return nil, err
		}
		if err := os.WriteFile(files[i], encoded.Bytes(), 0o666); err != nil {
			return nil, cannotPlot(dir, err)
		}
	}
	return files, nil
}

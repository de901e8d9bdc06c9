package chart

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/synclab-dev/synclab/internal/wholefile"
)

var figureFile = wholefile.Kind{Name: "figure", Matches: func(file io.ReaderAt, size int64) bool {
	const tail = 100
	end, _ := io.ReadAll(io.NewSectionReader(file, max(size-tail, 0), tail)) // What cannot be read does not match.
	return bytes.Contains(end, []byte(signature))
}}

// WriteFiles saves each as PNG and SVG. It replaces figures that synclab drew before, and no other file.
func WriteFiles(dir string, figures []NamedFigure) (files []string, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot keep figures in %s (%w): give --plot a folder that you can write to", dir, err)
	}
	var encoders []func(io.Writer) error
	for _, f := range figures {
		path := filepath.Join(dir, f.Name)
		files, encoders = append(files, path+".png", path+".svg"), append(encoders, f.WritePNG, f.WriteSVG)
	}
	for _, path := range files {
		if err := figureFile.Check(path); err != nil {
			return nil, err
		}
	}
	for i, path := range files {
		if err := figureFile.Write(path, encoders[i]); err != nil {
			return files[:i], err
		}
	}
	return files, nil
}

// NamedFigure is a figure with the name of its files.
type NamedFigure struct {
	Name string
	Figure
	// SVG is set once the figure has been encoded.
	SVG []byte
}

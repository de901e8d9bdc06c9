package reports

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/synclab-dev/synclab/internal/recording"
)

// PlotRun draws the message diagrams and the timeline of one scenario, which has a
// recording for each model. It writes them to dir as PNG and SVG and returns their
// paths. It replaces figures that it drew before, and no other file.
func PlotRun(dir string, recordings []*recording.Recording) (files []string, err error) {
	if len(recordings) == 0 {
		return nil, errors.New("there is no run to plot: give --model NAME")
	}
	figures := []exhibit{{name: "messages", figure: messagesFigure(recordings)}}
	for i, r := range recordings {
		figures = append(figures, exhibit{name: "messages-" + r.Result.Model, figure: messagesFigure(recordings[i : i+1])})
	}
	return writeFigures(dir, append(figures, exhibit{name: "timeline", figure: timelineFigure(recordings)}))
}

// writeFigures replaces figures that synclab drew before, and no other file.
func writeFigures(dir string, figures []exhibit) (files []string, err error) {
	type picture struct {
		path   string
		encode func(io.Writer) error
	}
	var pictures []picture
	for _, f := range figures {
		path := filepath.Join(dir, f.name)
		pictures = append(pictures, picture{path + ".png", f.writePNG}, picture{path + ".svg", f.writeSVG})
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, cannotPlot(dir, err)
	}
	for _, p := range pictures {
		old, err := os.ReadFile(p.path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, cannotPlot(dir, err)
		}
		if len(old) > 0 && !bytes.Contains(old, []byte(signature)) {
			return nil, fmt.Errorf("%s was not drawn by synclab, and would be overwritten: give --plot another folder, or move that file", p.path)
		}
	}
	for _, p := range pictures {
		var encoded bytes.Buffer
		if err := p.encode(&encoded); err != nil {
			return files, err
		}
		if err := os.WriteFile(p.path, encoded.Bytes(), 0o666); err != nil {
			return files, cannotPlot(dir, err)
		}
		files = append(files, p.path)
	}
	return files, nil
}

func cannotPlot(dir string, cause error) error {
	return fmt.Errorf("cannot keep figures in %s (%w): give --plot a folder that you can write to", dir, cause)
}

package runner

import (
	"bytes"
	"errors"
	"io"

	"github.com/synclab-dev/synclab/reports/internal/chart"
	"github.com/synclab-dev/synclab/reports/internal/figures"
	"github.com/synclab-dev/synclab/reports/internal/limit"
	"github.com/synclab-dev/synclab/reports/internal/page"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
	"github.com/synclab-dev/synclab/reports/internal/terminal"
)

// writeReport writes all that follows from a whole sweep's matches, and prints a summary.
func writeReport(folder *folder, totals *sweep.Summary, limits []limit.Limit, asJSON bool, out io.Writer) error {
	if err := errors.Join(folder.replace(sweep.SummaryFile, totals.WriteCSV), folder.put(sweep.ScenarioFile, []byte(totals.ScenarioText))); err != nil {
		return err
	}
	drawn := figures.OfSweep(totals)
	names, err := folder.putFigures(drawn)
	if err != nil {
		return err
	}
	if err := folder.replace(sweep.PageFile, page.New(totals, drawn).Write); err != nil {
		return err
	}
	checks := totals.Checks(limits)
	if asJSON {
		err = terminal.WriteSweepJSON(out, totals, checks)
	} else {
		_, err = io.WriteString(out, terminal.SweepSummary(totals, checks, folder.dir, names))
	}
	return errors.Join(err, totals.Failure(folder.dir), limit.Broken(totals.Breaches(checks)))
}

// putFigures writes each as PNG and SVG, and leaves its SVG in it for the page.
func (f *folder) putFigures(drawn []chart.NamedFigure) (names []string, err error) {
	for i := range drawn {
		e := &drawn[i]
		var svg bytes.Buffer
		if err := e.WriteSVG(&svg); err != nil {
			return nil, err
		}
		e.SVG, names = svg.Bytes(), append(names, e.Name)
		if err := errors.Join(f.put(e.Name+".svg", e.SVG), f.replace(e.Name+".png", e.WritePNG)); err != nil {
			return nil, err
		}
	}
	return names, nil
}

package reports

import (
	"bytes"
	"errors"
	"io"
)

const heatMapName, tradeOffName = "heatmap", "tradeoff"

func figureNames() []string {
	names := []string{heatMapName, tradeOffName}
	for _, s := range sheets {
		names = append(names, s.name)
	}
	return names
}

// exhibit is a figure with the name of its files.
type exhibit struct {
	name string
	figure
	svg []byte
}

// exhibits returns the figures that the sweep's axes and measurements call for.
func (m *summary) exhibits() []exhibit {
	all := []exhibit{{name: fairnessSheet.name, figure: m.sheetFigure(fairnessSheet)}}
	if len(m.axes) == 2 {
		all = append(all, exhibit{name: heatMapName, figure: m.heatMapFigure()})
	}
	if along := m.tunedAxis(); along >= 0 {
		all = append(all, exhibit{name: tradeOffName, figure: m.tradeOffFigure(along)})
	}
	for _, s := range sheets[1:] {
		if m.measured(s.gauges[0]) {
			all = append(all, exhibit{name: s.name, figure: m.sheetFigure(s)})
		}
	}
	return all
}

// publish writes all that follows from a whole sweep's matches, and prints the digest.
func publish(folder *folder, totals *summary, out io.Writer) error {
	if err := errors.Join(folder.replace(summaryFile, totals.writeCSV), folder.put(scenarioFile, []byte(totals.Scenario))); err != nil {
		return err
	}
	exhibits := totals.exhibits()
	for i := range exhibits {
		e := &exhibits[i]
		var svg bytes.Buffer
		if err := e.writeSVG(&svg); err != nil {
			return err
		}
		e.svg = svg.Bytes()
		if err := errors.Join(folder.put(e.name+".svg", e.svg), folder.replace(e.name+".png", e.writePNG)); err != nil {
			return err
		}
	}
	if err := folder.replace(pageFile, totals.page(exhibits).write); err != nil {
		return err
	}
	_, err := io.WriteString(out, totals.digest(folder.dir, exhibits))
	return errors.Join(err, totals.failure(folder.dir))
}

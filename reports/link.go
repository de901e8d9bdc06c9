package reports

import (
	"io"

	"github.com/synclab-dev/synclab/internal/proxy"
	"github.com/synclab-dev/synclab/internal/survey"
	"github.com/synclab-dev/synclab/reports/internal/figures"
	"github.com/synclab-dev/synclab/reports/internal/terminal"
)

// WriteLink writes what a link is set to beside what it delivered.
func WriteLink(w io.Writer, s *survey.Survey) error {
	return terminal.WriteLink(w, s)
}

// WriteLinkJSON writes a survey as `link --json` prints it.
func WriteLinkJSON(w io.Writer, s *survey.Survey) error {
	return terminal.WriteLinkJSON(w, s)
}

// PlotLink draws a link's delay over time and its distribution. It writes them to dir as
// PNG and SVG and returns their paths. It replaces a figure that it drew before, and no other file.
func PlotLink(dir string, s *survey.Survey) (files []string, err error) {
	return figures.PlotLink(dir, s)
}

// WriteProxy writes what a proxy delivered, over all its clients.
func WriteProxy(w io.Writer, t proxy.Totals) error {
	return terminal.WriteProxy(w, t)
}

// WriteProxyJSON writes what a proxy delivered as `proxy --json` prints it.
func WriteProxyJSON(w io.Writer, t proxy.Totals) error {
	return terminal.WriteProxyJSON(w, t)
}

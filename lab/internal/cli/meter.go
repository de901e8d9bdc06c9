package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// logInterval is how often a log, where a bar would be litter, gets a line of progress.
const logInterval = 15 * time.Second

// meter shows how many matches are done, and how long the rest will take.
type meter struct {
	out      io.Writer
	terminal bool
	bar      *progressbar.ProgressBar
	// kept is the number that were done before this run, which say nothing of its speed.
	kept            int
	started, logged time.Time
}

func newMeter(cmd *cobra.Command) *meter {
	return &meter{out: cmd.ErrOrStderr(), terminal: term.IsTerminal(int(os.Stderr.Fd()))}
}

func (m *meter) show(done, total int) {
	now := time.Now()
	if m.started.IsZero() {
		m.kept, m.started, m.logged = done, now, now
		if done > 0 {
			fmt.Fprintf(m.out, "%d of %d matches are already played\n", done, total)
		}
		if m.terminal && done < total {
			m.bar = progressbar.NewOptions(total-done, progressbar.OptionSetWriter(m.out), progressbar.OptionSetDescription("matches"),
				progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		return
	}
	if m.bar != nil {
		// A bar that cannot be drawn is no reason to stop.
		m.bar.ChangeMax(total - m.kept)
		_ = m.bar.Set(done - m.kept)
	} else if now.Sub(m.logged) >= logInterval && done > m.kept {
		left := now.Sub(m.started) / time.Duration(done-m.kept) * time.Duration(total-done)
		fmt.Fprintf(m.out, "%d of %d matches, about %s left\n", done, total, left.Round(time.Second))
		m.logged = now
	}
}

func (m *meter) clear() {
	if m.bar != nil {
		_ = m.bar.Clear()
	}
}

// warn keeps the message off the bar's line.
func (m *meter) warn(message string) {
	m.clear()
	say(m.out, "warning: ", message)
}

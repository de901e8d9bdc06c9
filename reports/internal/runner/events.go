package runner

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// copyEvents writes an events.csv for the first matches of a part of a sweep, whose rows lie in
// one folder or in one for each shard. The rows of a match that a kill cut short are left behind.
func copyEvents(w io.Writer, d *sweep.Design, dirs []string, part sweep.Shard, matches int) error {
	rows := csv.NewWriter(w)
	if err := rows.WriteAll([][]string{d.EventsHeader()}); err != nil || matches == 0 {
		return err
	}
	played, events := make([]*matchReader, len(dirs)), make([]*table, len(dirs))
	for i, dir := range dirs {
		var err error
		if played[i], err = openMatches(dir, d); err != nil {
			return err
		}
		defer played[i].close()
		if events[i], err = openTable(dir, sweep.EventsFile); err != nil {
			return fmt.Errorf("the sweep's events are gone (%w): put them back, or move %s away and run the sweep again", err, sweep.MatchesFile)
		}
		defer events[i].close()
		if header, _ := events[i].rows.Read(); !slices.Equal(header, d.EventsHeader()) {
			return events[i].edited(errors.New("it has other columns"))
		}
	}
	for t := range d.Trials(part) {
		if matches--; matches < 0 {
			break
		}
		i, key := d.ShardOf(t, len(dirs)).Index-1, d.MatchKey(t)
		match, err := played[i].next(t)
		if err != nil {
			return err
		}
		for range match.EventCount(played[i].metrics) {
			row, err := events[i].rows.Read()
			if err != nil || !slices.EqualFunc(row[:len(key)], key, strings.EqualFold) {
				return events[i].edited(fmt.Errorf("it lacks rows that start with %s", strings.Join(key, ",")))
			}
			_ = rows.Write(row) // The writer keeps its first error for the end.
		}
	}
	rows.Flush()
	return rows.Error()
}

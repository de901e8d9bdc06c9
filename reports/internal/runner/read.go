package runner

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// table is one of a sweep's CSV files.
type table struct {
	file *os.File
	rows *csv.Reader
}

func openTable(dir, name string) (*table, error) {
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return nil, err
	}
	return &table{file, csv.NewReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))}, nil
}

func (t *table) close() { t.file.Close() }

func (t *table) edited(cause error) error {
	return fmt.Errorf("%s is not as the sweep wrote it: %w; restore it, or move %s away and run the sweep again", t.file.Name(), cause, sweep.MatchesFile)
}

// matchReader reads a matches.csv, and checks that it has the sweep's matches in order.
type matchReader struct {
	design *sweep.Design
	*table
	// metrics are those of the file, as another version may have measured others.
	metrics []string
}

// openMatches returns io.EOF for an empty file.
func openMatches(dir string, d *sweep.Design) (*matchReader, error) {
	file, err := openTable(dir, sweep.MatchesFile)
	if err != nil {
		return nil, err
	}
	r := &matchReader{design: d, table: file}
	header, err := r.rows.Read()
	if first, end := d.PlayerColumn()+1, len(header)-len(sweep.LastColumns); first < end {
		r.metrics = header[first:end]
	}
	if !errors.Is(err, io.EOF) && (err != nil || !slices.Equal(header, d.MatchesHeader(r.metrics))) {
		err = r.edited(fmt.Errorf("its header should be %s", strings.Join(d.MatchesHeader([]string{"..."}), ",")))
	}
	if err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *matchReader) wantMetrics(metrics []string) error {
	if !slices.Equal(r.metrics, metrics) {
		return r.edited(errors.New("it has other columns"))
	}
	return nil
}

func (r *matchReader) wantEnd() error {
	if _, err := r.rows.Read(); !errors.Is(err, io.EOF) {
		return r.edited(errors.New("it has more rows than the sweep has matches"))
	}
	return nil
}

// next reads the rows of t. It returns io.EOF if the file ends before their end,
// which after a kill may be in the middle of a line.
func (r *matchReader) next(t sweep.Trial) (sweep.PlayedMatch, error) {
	match, key := sweep.PlayedMatch{Trial: t}, r.design.MatchKey(t)
	for range r.design.Roster(t.Point).Players {
		row, err := r.rows.Read()
		if err == nil {
			line, _ := r.rows.FieldPos(0)
			if !slices.EqualFunc(row[:len(key)], key, strings.EqualFold) {
				return match, r.edited(fmt.Errorf("line %d should start with %s", line, strings.Join(key, ",")))
			}
			if err = match.AddRow(r.design, row); err != nil {
				err = fmt.Errorf("line %d: %w", line, err)
			}
		}
		if err != nil {
			if _, after := r.rows.Read(); errors.Is(after, io.EOF) {
				return match, io.EOF
			}
			return match, r.edited(err)
		}
	}
	return match, nil
}

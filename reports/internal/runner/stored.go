package runner

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

// Stored is a whole sweep in a folder, which is only read.
type Stored struct {
	*sweep.Design
	// Metrics are the columns of its matches.
	Metrics []string
	// Matches ends with an error if the sweep is unfinished or its rows were edited.
	Matches iter.Seq2[sweep.PlayedMatch, error]
}

// Open reads sweep.json and the header of matches.csv.
func Open(dir string, c scenario.Catalog) (Stored, error) {
	if m, err := loadManifest(dir); err == nil && m.Shard != sweep.WholeSweep {
		return Stored{}, fmt.Errorf("%s holds only shard %s: merge the shards first, with `synclab report DIR... --out DIR`", dir, m.Shard)
	}
	parts, err := Report{Sources: []string{dir}, Catalog: c}.findShards(loadManifest)
	if err != nil {
		return Stored{}, err
	}
	r, err := openMatches(dir, parts.Design)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, io.EOF) {
		return Stored{}, parts.unfinished(0, 0)
	} else if err != nil {
		return Stored{}, err
	}
	r.close()
	return Stored{parts.Design, r.metrics, func(yield func(sweep.PlayedMatch, error) bool) {
		wanted := true
		if err := parts.read(func([]string) {}, func(m sweep.PlayedMatch) { wanted = wanted && yield(m, nil) }); err != nil && wanted {
			yield(sweep.PlayedMatch{}, err)
		}
	}}, nil
}

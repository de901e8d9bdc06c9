package soak

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/synclab-dev/synclab/game"

	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/wholefile"
	"github.com/synclab-dev/synclab/internal/workers"
	"github.com/synclab-dev/synclab/netcode"
)

// ErrBroken is wrapped by the error of a soak in which a match broke an invariant.
var ErrBroken = errors.New("an invariant was broken")

// Soak is a run of matches. Their seeds count up from Seed.
type Soak struct {
	Catalog scenario.Catalog
	// Game is that of the random scenarios.
	Game *game.Game
	// Each seed picks one of Models.
	Models []netcode.Model
	// Scenario, unless it is nil, is played under each model in place of the random ones.
	Scenario *scenario.Scenario
	Matches  int
	Seed     uint64
	// Shard has the seeds that leave the same remainder as its index, so a soak that goes on from a later seed keeps its part.
	// The zero value is the whole.
	Shard workers.Shard
	Jobs  int
	// Dir is where the shrunk scenarios go.
	Dir string
	// Progress, unless it is nil, is called at the start and after each match.
	Progress func(done, total int)
}

type trial struct {
	scenario  *scenario.Scenario
	model     netcode.Model
	seed      uint64
	violation *Violation
	err       error
}

// Run tells each failure to out. It shrinks the first of each invariant under each model, as that is slow.
func (s Soak) Run(ctx context.Context, out io.Writer) error {
	if s.Shard == (workers.Shard{}) {
		s.Shard = workers.Whole
	}
	total := (s.Matches - s.skipped() + s.Shard.Count - 1) / s.Shard.Count
	if s.Scenario != nil {
		total *= len(s.Models)
	} else if err := s.prepareDir(); err != nil {
		return err
	}
	type kind struct {
		model     string
		invariant Invariant
	}
	shrunk, played, failed := map[kind]bool{}, 0, 0
	tell := func() {
		if s.Progress != nil {
			s.Progress(played, total)
		}
	}
	tell()
	for _, t := range workers.InOrder(upTo(total), workers.For(s.Jobs), s.play) {
		if t.err != nil {
			return t.err
		}
		if ctx.Err() != nil {
			return fmt.Errorf("%w after %d matches, of which %d failed: go on with --seed %d", workers.ErrStopped, played, failed, t.seed)
		}
		if played++; t.violation != nil {
			failed++
			fmt.Fprintf(out, "seed %d: %s %v\n", t.seed, t.model.Name, t.violation)
			if k := (kind{t.model.Name, t.violation.Invariant}); !shrunk[k] && s.Scenario == nil {
				shrunk[k] = true
				if err := s.keep(t, out); err != nil {
					return err
				}
			}
		}
		tell()
	}
	if failed > 0 {
		return fmt.Errorf("%w in %d of %d matches", ErrBroken, failed, played)
	}
	part := ""
	if s.Shard != workers.Whole {
		part = " of shard " + s.Shard.String()
	}
	_, err := fmt.Fprintf(out, "%d matches%s kept every invariant.\n", played, part)
	return err
}

// skipped counts the seeds before the shard's first.
func (s Soak) skipped() int {
	return (s.Shard.Index + s.Shard.Count - int(s.Seed%uint64(s.Shard.Count))) % s.Shard.Count
}

// seed is the shard's nth, from 0.
func (s Soak) seed(n int) uint64 { return s.Seed + uint64(s.skipped()+n*s.Shard.Count) }

func upTo(n int) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}

func (s Soak) play(i int) (t trial) {
	if s.Scenario == nil {
		t.seed = s.seed(i)
		t.scenario, t.model, t.err = Generate(s.Catalog, s.Game, s.Models, t.seed)
	} else {
		t.seed, t.model = s.seed(i/len(s.Models)), s.Models[i%len(s.Models)]
		t.scenario = s.Scenario.Seated(t.seed)
	}
	if t.err == nil {
		t.violation = Check(t.scenario, t.model, t.seed)
	}
	return t
}

// keep writes a failure's shrunk scenario. It replaces no file, as an earlier one may have been worked on.
func (s Soak) keep(t trial, out io.Writer) error {
	small, violation := Shrink(t.scenario, s.Catalog, t.model, t.seed, t.violation)
	text := fmt.Sprintf("# With --seed %d, %s %v\n%s", t.seed, t.model.Name, violation, small.Text())
	path := filepath.Join(s.Dir, small.Name+".yaml")
	for n := 2; ; n++ {
		old, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) || string(old) == text {
			break
		} else if err != nil {
			return s.unwritable(err)
		}
		path = filepath.Join(s.Dir, fmt.Sprintf("%s-%d.yaml", small.Name, n))
	}
	same := func(file io.ReaderAt, _ int64) bool { return wholefile.Holds(file, 0, text) }
	err := wholefile.Kind{Name: "copy of it", Matches: same}.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
	if err != nil {
		return s.unwritable(err)
	}
	_, err = fmt.Fprintf(out, "  shrunk to show it: synclab soak %s --seed %d\n", path, t.seed)
	return err
}

// prepareDir comes first, as the first failure may be an hour away.
func (s Soak) prepareDir() error {
	if err := os.MkdirAll(s.Dir, 0o777); err != nil {
		return s.unwritable(err)
	}
	if err := wholefile.CheckFolder(s.Dir); err != nil {
		return s.unwritable(err)
	}
	return nil
}

func (s Soak) unwritable(err error) error {
	return fmt.Errorf("cannot keep a scenario in %s (%w): give --out a folder that you can write to", s.Dir, err)
}

package reports

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"strconv"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/synclab-dev/synclab/internal/measure"
)

// trial is one match of a sweep. Its model and point are indexes.
type trial struct {
	model, point int
	seed         uint64
}

// trials yields the matches in the order of the files' rows.
func (s Sweep) trials(points int) iter.Seq[trial] {
	return func(yield func(trial) bool) {
		for model := range s.Models {
			for point := range points {
				for match := range s.Matches {
					if !yield(trial{model, point, s.Seed + uint64(match)}) {
						return
					}
				}
			}
		}
	}
}

// playAll adds every match to totals, and writes matches.csv to w as it goes.
func (s Sweep) playAll(ctx context.Context, totals *summary, w io.Writer) error {
	progress := s.Progress
	if progress == nil {
		progress = io.Discard
	}
	bar := progressbar.NewOptions(totals.matches(),
		progressbar.OptionSetWriter(progress), progressbar.OptionSetDescription("matches"), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	// A bar that cannot be drawn is no reason to lose a sweep.
	defer func() { _ = bar.Clear() }()

	rows := csv.NewWriter(w)
	if err := rows.Write(matchesHeader(totals)); err != nil {
		return err
	}
	play := func(t trial) measure.Result {
		stated := totals.points[t.point].scenario
		return measure.Run(stated.Seated(t.seed), s.Models[t.model], t.seed).Unseated(stated.Seats(t.seed))
	}
	for t, result := range inOrder(s.trials(len(totals.points)), s.Jobs, play) {
		if err := ctx.Err(); err != nil {
			return fmt.Errorf("the sweep was stopped, and wrote nothing: %w", err)
		}
		totals.add(t, &result)
		if err := rows.WriteAll(matchRows(totals, t, &result)); err != nil {
			return err
		}
		_ = bar.Add(1)
	}
	return nil
}

// inOrder does the work on several goroutines and yields the results in the order
// of the tasks, so that even sums of floats do not depend on the number of workers.
// Workers get only a little ahead of the consumer, which bounds memory.
func inOrder[Task, Result any](tasks iter.Seq[Task], workers int, work func(Task) Result) iter.Seq2[Task, Result] {
	type job struct {
		task Task
		done chan Result
	}
	const leadPerWorker = 4
	return func(yield func(Task, Result) bool) {
		todo := make(chan job, leadPerWorker*workers)
		var running sync.WaitGroup
		for range workers {
			running.Go(func() {
				for j := range todo {
					j.done <- work(j.task)
				}
			})
		}
		defer func() {
			close(todo)
			for j := range todo {
				close(j.done) // Takes a job that has not started away from the workers.
			}
			running.Wait()
		}()

		var pending []job
		for task := range tasks {
			if len(pending) == cap(todo) {
				if !yield(pending[0].task, <-pending[0].done) {
					return
				}
				pending = pending[1:]
			}
			j := job{task, make(chan Result, 1)}
			pending = append(pending, j)
			todo <- j
		}
		for _, j := range pending {
			if !yield(j.task, <-j.done) {
				return
			}
		}
	}
}

func matchesHeader(totals *summary) []string {
	header := append(totals.keyHeader(), "seed", "player")
	for _, metric := range totals.metrics {
		header = append(header, metric.Name)
	}
	return append(header, "final_hash", "failure")
}

// matchRows returns a row for each player. A match that failed has no figures.
func matchRows(totals *summary, t trial, result *measure.Result) [][]string {
	problem := trouble(result)
	var rows [][]string
	for seat, player := range totals.points[t.point].scenario.Players {
		row := append(totals.key(t.model, t.point), strconv.FormatUint(t.seed, 10), csvText(player.Name))
		for _, metric := range totals.metrics {
			field := ""
			if problem == "" {
				if value, measured := metric.Read(&result.Players[seat]); measured {
					field = csvNumber(value)
				}
			}
			row = append(row, field)
		}
		rows = append(rows, append(row, result.FinalHash, csvText(problem)))
	}
	return rows
}

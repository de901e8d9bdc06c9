// Package workers spreads matches over the cores without changing any result.
package workers

import (
	"errors"
	"iter"
	"runtime"
	"sync"
)

// ErrStopped is wrapped by the error of work that was interrupted.
var ErrStopped = errors.New("stopped")

// For turns --jobs into a number of goroutines, with 0 for one on each core.
func For(jobs int) int {
	const most = 1024
	if jobs < 1 {
		return runtime.GOMAXPROCS(0)
	}
	return min(jobs, most)
}

// InOrder does the work on several goroutines and yields the results in the order
// of the tasks, so that even sums of floats do not depend on the number of workers.
// Workers get only a little ahead of the consumer, which bounds memory.
func InOrder[Task, Result any](tasks iter.Seq[Task], workers int, work func(Task) Result) iter.Seq2[Task, Result] {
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

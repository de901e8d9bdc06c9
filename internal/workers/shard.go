package workers

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// MaxShards is the most parts into which work can be split.
const MaxShards = 1000

// Shard is one of Count parts of some work, numbered from 1.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// Whole is the one shard of work that is not split.
var Whole = Shard{1, 1}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Check refuses a shard that is not among its parts.
func (s Shard) Check() error {
	if s.Index < 1 || s.Index > s.Count || s.Count > MaxShards {
		return badShard(s.String())
	}
	return nil
}

func badShard(text string) error {
	return fmt.Errorf("--shard %s: write I/N, as in 2/8, with I from 1 to N and N at most %d; or auto, in a Slurm array or a Kubernetes indexed job", text, MaxShards)
}

// ParseShard reads I/N. Empty means the whole.
func ParseShard(text string) (Shard, error) {
	if text == "" {
		return Whole, nil
	}
	before, after, _ := strings.Cut(text, "/")
	index, badIndex := strconv.Atoi(before)
	count, badCount := strconv.Atoi(after)
	if badIndex != nil || badCount != nil {
		return Shard{}, badShard(text)
	}
	return Shard{index, count}, Shard{index, count}.Check()
}

// ErrLoneTask is wrapped by the error for a Slurm array of one task. That is how a task of a larger
// array is submitted again, and taking it for the whole would play every other task's matches too.
var ErrLoneTask = errors.New("is alone in its array")

// The variables that hold a task's own number.
const (
	slurmTask      = "SLURM_ARRAY_TASK_ID"
	kubernetesTask = "JOB_COMPLETION_INDEX"
)

var autoShard = regexp.MustCompile(`^auto(?:/(\d{1,9})(?:-(\d{1,9})(?::([1-9]\d{0,8}))?)?)?$`)

// ResolveShard turns auto, auto/N and auto/FIRST-LAST[:STEP] into the I/N of the scheduler's task
// that this process is. Any other text comes back as it is.
func ResolveShard(text string, getenv func(string) string) (string, error) {
	given := autoShard.FindStringSubmatch(text)
	if given == nil {
		if strings.HasPrefix(text, "auto") {
			return "", fmt.Errorf("--shard %s: write auto, auto/N with the number of tasks, or auto/FIRST-LAST[:STEP] with their range, as in auto/0-7", text)
		}
		return text, nil
	}
	var stated [3]int
	for i := range stated {
		stated[i], _ = strconv.Atoi(given[i+1]) // What is left out is 0.
	}
	env := environment{get: getenv}
	// Where Slurm runs within Kubernetes, it is Slurm that splits this work.
	variable := slurmTask
	if getenv(slurmTask) == "" {
		variable = kubernetesTask
	}
	task, found := env.number(variable)
	var all tasks
	switch {
	case !found:
		env.fail(fmt.Errorf("neither %s nor %s is set: run it in a Slurm array or a Kubernetes indexed job, or give --shard I/N", slurmTask, kubernetesTask))
	case given[2] != "":
		all = tasks{stated[0], stated[1], cmp.Or(stated[2], 1)}
	case variable == slurmTask:
		if all = env.slurmArray(task); given[1] != "" && all.count() != stated[0] {
			env.fail(fmt.Errorf("the array has %d tasks, not %d; %s", all.count(), stated[0], stateTheArray))
		} else if given[1] == "" && all.count() == 1 {
			env.fail(fmt.Errorf("task %d %w, so the number of parts is unknown; %s", task, ErrLoneTask, stateTheArray))
		}
	case given[1] == "":
		env.fail(fmt.Errorf("%s is %d, but Kubernetes does not say of how many: give the job's completions, as in --shard auto/8", kubernetesTask, task))
	default:
		all = tasks{0, stated[0] - 1, 1}
	}
	switch {
	case env.err != nil:
	case all.last < all.first || all.count() > MaxShards:
		env.fail(fmt.Errorf("there must be from 1 to %d tasks", MaxShards))
	case task < all.first || task > all.last || (task-all.first)%all.step != 0:
		env.fail(fmt.Errorf("%s is %d, which is not among the tasks from %d to %d in steps of %d", variable, task, all.first, all.last, all.step))
	default:
		return Shard{(task-all.first)/all.step + 1, all.count()}.String(), nil
	}
	return "", fmt.Errorf("--shard %s: %w", text, env.err)
}

const stateTheArray = "give the range that the whole array has, as in --shard auto/1-8 or auto/0-14:2, or give --shard I/N"

// tasks are evenly spaced numbers.
type tasks struct{ first, last, step int }

func (t tasks) count() int { return (t.last-t.first)/t.step + 1 }

// environment keeps the first thing that is wrong with it.
type environment struct {
	get func(string) string
	err error
}

func (e *environment) fail(err error) { e.err = cmp.Or(e.err, err) }

func (e *environment) number(name string) (value int, found bool) {
	text := e.get(name)
	n, err := strconv.ParseUint(text, 10, 30)
	if text != "" && err != nil {
		e.fail(fmt.Errorf("%s is %q, and should be a whole number", name, text))
	}
	return int(n), text != ""
}

func (e *environment) slurmArray(task int) tasks {
	first, hasFirst := e.number("SLURM_ARRAY_TASK_MIN")
	last, hasLast := e.number("SLURM_ARRAY_TASK_MAX")
	count, hasCount := e.number("SLURM_ARRAY_TASK_COUNT")
	step, _ := e.number("SLURM_ARRAY_TASK_STEP")
	all := tasks{first, last, max(step, 1)}
	switch {
	case !hasFirst || !hasLast && !hasCount:
		e.fail(fmt.Errorf("%s is %d, but SLURM_ARRAY_TASK_MIN or SLURM_ARRAY_TASK_COUNT is not set; %s", slurmTask, task, stateTheArray))
	case !hasLast:
		all.last = first + (count-1)*all.step
	case hasCount && count != all.count():
		e.fail(fmt.Errorf("the array is a list of %d tasks from %d to %d, which does not say where task %d stands; %s", count, first, last, task, stateTheArray))
	}
	return all
}

package cli

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// underEachModel plays one match for each model, and returns the outcomes in the models' order.
func underEachModel[Outcome measure.Result | *recording.Recording | filmed](p *plan, play func(netcode.Model) Outcome) []Outcome {
	outcomes := make([]Outcome, len(p.models))
	slots := make(chan struct{}, p.jobs)
	var playing sync.WaitGroup
	for i, model := range p.models {
		slots <- struct{}{}
		playing.Go(func() {
			outcomes[i] = play(model)
			<-slots
		})
	}
	playing.Wait()
	return outcomes
}

// seated is the scenario as a sweep plays it with this seed, so that any row can be replayed.
func (p *plan) seated() *scenario.Scenario { return p.scenario.Seated(p.seed) }

func (p *plan) measure() []measure.Result {
	return underEachModel(p, func(m netcode.Model) measure.Result { return measure.RunDetailed(p.seated(), m, p.seed) })
}

func (p *plan) record() (recordings []*recording.Recording, results []measure.Result) {
	recordings = underEachModel(p, func(m netcode.Model) *recording.Recording { return recording.Record(p.seated(), m, p.seed) })
	for _, r := range recordings {
		results = append(results, r.Result)
	}
	return recordings, results
}

type filmed struct {
	tape   *recording.Tape
	result measure.Result
}

// film gives each tape the command line that plays it.
func (p *plan) film(command string, excerpt recording.Excerpt) (tapes []*recording.Tape, results []measure.Result) {
	for _, f := range underEachModel(p, func(m netcode.Model) (f filmed) {
		f.tape, f.result = excerpt.Record(p.seated(), m, p.seed)
		return f
	}) {
		f.tape.Command = command
		tapes, results = append(tapes, f.tape), append(results, f.result)
	}
	return tapes, results
}

// judge prints the matches' warnings, and returns a failure that lists all that went wrong.
func (p *plan) judge(cmd *cobra.Command, results []measure.Result) error {
	var problems []string
	for i := range results {
		result := &results[i]
		// In a large match, one cause may bring a warning for each player.
		const mostWarnings = 16
		for n, warning := range result.Warnings {
			if n == mostWarnings && len(result.Players) > mostWarnings {
				warn(cmd, fmt.Sprintf("%s: and %d more warnings", result.Model, len(result.Warnings)-n))
				break
			}
			warn(cmd, result.Model+": "+warning)
		}
		problems = append(problems, measure.Problems(p.seated(), result, p.checked)...)
	}
	if len(problems) == 0 {
		return nil
	}
	return failure{errors.New(strings.Join(problems, "\n"))}
}

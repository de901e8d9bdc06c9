package assess

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/surface"
	"github.com/synclab-dev/synclab/reports/internal/sweep"
)

const even = 0.5

// The columns that matches.csv has before a sweep's metrics.
const (
	pingColumn, jitterColumn, lossColumn = "ping_ms", "jitter_ms", "loss_pct"
	delayColumn, weightColumn            = "delay_to_gap_ms", "draw_weight"
)

var linkColumns = []string{pingColumn, jitterColumn, lossColumn, delayColumn, weightColumn}

// Plan is which matches an assessment holds.
type Plan struct {
	*sweep.Design
	Pool   *Pool
	Stored Manifest
}

// Columns are those of a new matches.csv, between the player and the hash.
func (p *Plan) Columns() []string {
	names := p.MetricNames()
	for i, name := range names {
		if slices.Contains(linkColumns, name) {
			names[i] = "figure:" + name
		}
	}
	return slices.Concat(linkColumns, names)
}

// pairingOf draws a player, and an opponent from those who are no slower. A limit that admits a tenth of the
// players so gets a tenth of the matches, where two free draws would give it a hundredth. Once in a cycle the opponent
// is a close neighbour, or a gap limit would have no matches among the few slowest. The weight undoes both.
func (p *Plan) pairingOf(seed uint64) (drawn pairing, delayTo *Millis) {
	// The cycle shares no factor with the four seeds in which seats and sides take turns.
	const cycle, delayTurn, neighbourTurn, neighbours = 7, 0, 3, 0.02
	// Each turn has a stretch of the sequence to itself, as every seventh point of one stretch would lie on a few lines.
	rank, part := evenly(seed/cycle + seed%cycle*1_000_003)
	rank = max(rank, 1e-9)
	free, near := float64(cycle-1), min(rank, neighbours)
	if delays := p.Stored.DelayToGap; len(delays) > 0 {
		if free--; seed%cycle == delayTurn {
			delayTo = &delays[seed/cycle%uint64(len(delays))]
			return pairing{p.Pool.at(rank * part), p.Pool.at(rank), rank}.delayedTo(delayTo), delayTo
		}
	}
	below, density := float64(rank*part), free/rank
	if seed%cycle == neighbourTurn {
		below = float64(near * part)
	}
	if below <= near {
		density += 1 / near
	}
	return pairing{p.Pool.at(rank - below), p.Pool.at(rank), (free + 1) / density}, nil
}

// Play returns a match's rows. Players take the two links in turn, and the sides swap them every two seeds.
func (p *Plan) Play(t sweep.Trial, model netcode.Model) [][]string {
	seed := p.SeedOf(t)
	drawn, delayTo := p.pairingOf(seed)
	s := *p.Scenario
	s.Players = slices.Clone(s.Players)
	for i := range s.Players {
		p.setLink(&s.Players[i].Link, []trace.Member{drawn.quicker, drawn.slower}[(uint64(i)+seed/2)%2])
	}
	rows, delay := p.MatchRows(t, &s, sweep.Play(&s, model, seed)), ""
	if delayTo != nil {
		delay = delayTo.number()
	}
	for i, player := range s.Players {
		link := player.Link
		rows[i] = slices.Insert(rows[i], p.PlayerColumn()+1,
			millis(link.Ping).number(), millis(link.Jitter).number(), lossNumber(trace.Member{Loss: link.Loss}), delay, format.Decimal(drawn.weight, 6))
	}
	return rows
}

// setLink leaves to the scenario what the table does not have.
func (p *Plan) setLink(link *scenario.Link, m trace.Member) {
	if link.Ping = m.Ping; p.Pool.Columns.Jitter != "" {
		link.Jitter = m.Jitter
	}
	if p.Pool.Columns.Loss != "" {
		link.Loss = m.Loss
	}
}

// feeling is one player's match. What was not measured is NaN.
type feeling struct{ response, disputes, stall float64 }

// played is what the results need of a match.
type played struct {
	surface.Match
	pairing
	// delayTo is NaN if nobody was delayed.
	delayTo float64
	players []feeling
}

// Tally keeps the matches as they are read back.
type Tally struct {
	*Plan
	columns map[string]int
	// matches has those of each model that did not fail, and scoreless counts those of them with no damage.
	matches   [][]played
	scoreless []int

	failures     int
	firstFailure string
	damaged      error
}

// NewTally takes the columns of matches.csv.
func (p *Plan) NewTally(columns []string) *Tally {
	t := &Tally{Plan: p, columns: map[string]int{}, matches: make([][]played, len(p.Models)), scoreless: make([]int, len(p.Models))}
	for i, name := range columns {
		t.columns[name] = p.PlayerColumn() + 1 + i
	}
	return t
}

func (t *Tally) cell(row []string, column string) string {
	if i, found := t.columns[column]; found {
		return row[i]
	}
	return ""
}

func (t *Tally) value(row []string, column string) float64 {
	value, err := strconv.ParseFloat(t.cell(row, column), 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

func (t *Tally) link(row []string) trace.Member {
	link := trace.Member{Ping: Millis(t.value(row, pingColumn)).duration()}
	if t.Pool.Columns.Jitter != "" {
		link.Jitter = Millis(t.value(row, jitterColumn)).duration()
	}
	if t.Pool.Columns.Loss != "" {
		link.Loss = netsim.Share(math.Round(t.value(row, lossColumn) * float64(netsim.Percent)))
	}
	return link
}

// Add takes all that it needs from the rows, so a folder does not depend on how this version draws pairings.
func (t *Tally) Add(match sweep.PlayedMatch) {
	if match.Failure != "" {
		if t.failures++; t.failures == 1 {
			t.firstFailure = fmt.Sprintf("With %s, it %s", t.replayFlags(match), match.Failure)
		}
		return
	}
	first := match.Rows[0]
	for _, row := range match.Rows {
		for _, column := range []string{pingColumn, jitterColumn, lossColumn, weightColumn} {
			if value := t.value(row, column); !(0 <= value && value <= float64(millis(longest))) {
				t.damaged = fmt.Errorf("%s is not as assess wrote it: with seed %d, %s is %q; restore it, or move it away and run assess again",
					sweep.MatchesFile, t.SeedOf(match.Trial), column, t.cell(row, column))
				return
			}
		}
	}
	m := played{Match: surface.Match{First: t.link(first), Second: t.link(match.Rows[1]), Share: even}, delayTo: t.value(first, delayColumn)}
	if m.pairing = (pairing{m.First, m.Second, t.value(first, weightColumn)}); m.First.Ping > m.Second.Ping {
		m.quicker, m.slower = m.Second, m.First
	}
	var damage [2]float64
	perMinute := 1 / t.Scenario.Duration.Minutes()
	for i, row := range match.Rows {
		side := i % 2
		if dealt := t.value(row, "damage"); dealt > 0 {
			damage[side] += dealt / float64((len(match.Rows)+1-side)/2)
		}
		f := feeling{t.value(row, sweep.Response.Name), math.NaN(), t.value(row, sweep.Stalls.Name) * perMinute}
		if measure.HasAttacks(t.Scenario.Game) {
			f.disputes = (t.value(row, sweep.DeniedHits.Name) + t.value(row, sweep.SurpriseHits.Name)) * perMinute
		}
		m.players = append(m.players, f)
	}
	if total := damage[0] + damage[1]; total > 0 {
		m.Share = damage[0] / total
	} else {
		t.scoreless[match.Model]++
	}
	t.matches[match.Model] = append(t.matches[match.Model], m)
}

func (t *Tally) replayFlags(match sweep.PlayedMatch) string {
	flags := "--model " + t.Models[match.Model]
	for i, flag := range []string{"--ping", "--jitter", "--loss"} {
		var values []string
		for _, row := range match.Rows {
			values = append(values, t.cell(row, linkColumns[i]))
		}
		flags += " " + flag + " " + strings.Join(values, ",")
	}
	return fmt.Sprintf("%s --seed %d", flags, t.SeedOf(match.Trial))
}

// Check fails if a row had no link in it.
func (t *Tally) Check() error { return t.damaged }

// Failure names a match that failed, or is nil.
func (t *Tally) Failure() error {
	if t.failures == 0 {
		return nil
	}
	return fmt.Errorf("%w: %d are marked in %s and left out of the results. %s", sweep.ErrMatchFailed, t.failures, sweep.MatchesFile, t.firstFailure)
}

package session

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/recording"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// result is a match's main figures, as a table with a column for each player. A crowd's has the
// chosen players, and then bands of ping.
type result struct {
	Model   string     `json:"model"`
	Hash    string     `json:"hash"`
	Players []string   `json:"players"`
	Rows    [][]string `json:"rows"`
	// Note says how to read it, or is empty.
	Note string `json:"note"`
}

// column is one player, or those of a band.
type column []*measure.Player

func (c column) sum(of func(*measure.Player) float64) (sum float64) {
	for _, p := range c {
		sum += of(p)
	}
	return sum
}

// mean is a figure for each player, with a decimal if it is of several.
func (c column) mean(of func(*measure.Player) int) string {
	sum := c.sum(func(p *measure.Player) float64 { return float64(of(p)) })
	return fmt.Sprintf("%.*f", min(len(c)-1, 1), sum/float64(len(c)))
}

// columns never parts players of one ping, so a crowd may have fewer bands than four.
func columns(s *scenario.Scenario, r *measure.Result, chosen []game.Seat) (titles []string, all []column, banded bool) {
	const bands = 4
	header := recording.Excerpt{}.Header(s, r.Model)
	order := header.ByPing()
	if banded = recording.Crowd(&header.Roster); len(r.Players) != len(order) {
		return []string{}, nil, false
	} else if !banded {
		chosen = slices.Sorted(slices.Values(order))
	}
	for _, seat := range chosen {
		titles, all = append(titles, r.Players[seat].Name), append(all, column{&r.Players[seat]})
	}
	ping := func(rank int) int64 { return header.Presences[order[rank]].Ping.Milliseconds() }
	for band, first := 1, 0; banded && first < len(order); band++ {
		var members column
		for last := first; last < len(order) && (last < band*len(order)/bands || last == first || ping(last) == ping(last-1)); last++ {
			members = append(members, &r.Players[order[last]])
		}
		title := fmt.Sprint(ping(first))
		if first += len(members); ping(first-1) != ping(first-len(members)) {
			title += fmt.Sprint("–", ping(first-1))
		}
		titles, all = append(titles, fmt.Sprintf("%s ms (%d)", title, len(members))), append(all, members)
	}
	return titles, all, banded
}

func newResult(s *scenario.Scenario, r *measure.Result, chosen []game.Seat) result {
	g := s.Game
	titles, all, banded := columns(s, r, chosen)
	out := result{Model: r.Model, Hash: cmp.Or(r.Failure, r.FinalHash), Players: titles, Rows: [][]string{}}
	if banded {
		out.Note = "A band of ping has the mean of its players, whose number is in brackets."
	}
	row := func(title string, cell func(c column) string) {
		cells := []string{title}
		for _, c := range all {
			cells = append(cells, cell(c))
		}
		out.Rows = append(out.Rows, cells)
	}
	const unmeasured = "–"
	share := "Share of the score"
	if measure.HasAttacks(g) {
		share = "Share of the damage"
	}
	if slices.ContainsFunc(r.Players, func(p measure.Player) bool { return p.Damage != 0 }) {
		form := map[bool]string{false: "%.0f%%", true: "%.1f%%"}[banded]
		row(share, func(c column) string {
			return fmt.Sprintf(form, 100*c.sum(func(p *measure.Player) float64 { return p.DamageShare })/float64(len(c)))
		})
	}
	if measure.HasAttacks(g) {
		row("Attacks that hit", func(c column) string {
			return c.mean(func(p *measure.Player) int { return p.Hits }) + " of " + c.mean(func(p *measure.Player) int { return p.Throws })
		})
		row("Hits it saw that were denied", func(c column) string { return c.mean(func(p *measure.Player) int { return p.DeniedHits }) })
		row("Hits it took by surprise", func(c column) string {
			return c.mean(func(p *measure.Player) int { return p.SurpriseHits }) + " of " + c.mean(func(p *measure.Player) int { return p.HitsTaken })
		})
	}
	// measured is the mean over those players who have the figure.
	measured := func(title, form string, of func(*measure.Player) (value float64, has bool)) {
		row(title, func(c column) string {
			var sum, count float64
			for _, p := range c {
				if value, has := of(p); has {
					sum, count = sum+value, count+1
				}
			}
			if count == 0 {
				return unmeasured
			}
			return fmt.Sprintf(form, sum/count)
		})
	}
	measured("From press to own screen", "%.0f ms", func(p *measure.Player) (float64, bool) { return p.ResponseMS.Mean, p.ResponseMS.N > 0 })
	measured("Screen stalled", "%.0f ms", func(p *measure.Player) (float64, bool) { return p.StallMS, true })
	row("Corrections", func(c column) string { return c.mean(func(p *measure.Player) int { return p.Corrections }) })
	for _, figure := range g.Figures {
		measured(figure, "%.4g", func(p *measure.Player) (float64, bool) {
			value, has := p.Counters[figure]
			return value, has
		})
	}
	return out
}

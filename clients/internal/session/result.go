package session

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/measure"
)

// result is a match's main figures, as a table with a column for each player.
type result struct {
	Model   string     `json:"model"`
	Hash    string     `json:"hash"`
	Players []string   `json:"players"`
	Rows    [][]string `json:"rows"`
}

func newResult(g *game.Game, r *measure.Result) result {
	out := result{Model: r.Model, Hash: cmp.Or(r.Failure, r.FinalHash), Players: []string{}, Rows: [][]string{}}
	for _, p := range r.Players {
		out.Players = append(out.Players, p.Name)
	}
	row := func(title string, cell func(p *measure.Player) string) {
		cells := []string{title}
		for i := range r.Players {
			cells = append(cells, cell(&r.Players[i]))
		}
		out.Rows = append(out.Rows, cells)
	}
	const unmeasured = "–"
	share := "Share of the score"
	if measure.HasAttacks(g) {
		share = "Share of the damage"
	}
	if slices.ContainsFunc(r.Players, func(p measure.Player) bool { return p.Damage != 0 }) {
		row(share, func(p *measure.Player) string { return fmt.Sprintf("%.0f%%", 100*p.DamageShare) })
	}
	if measure.HasAttacks(g) {
		row("Attacks that hit", func(p *measure.Player) string { return fmt.Sprintf("%d of %d", p.Hits, p.Throws) })
		row("Hits it saw that were denied", func(p *measure.Player) string { return fmt.Sprint(p.DeniedHits) })
		row("Hits it took by surprise", func(p *measure.Player) string { return fmt.Sprintf("%d of %d", p.SurpriseHits, p.HitsTaken) })
	}
	row("From press to own screen", func(p *measure.Player) string {
		if p.ResponseMS.N == 0 {
			return unmeasured
		}
		return fmt.Sprintf("%.0f ms", p.ResponseMS.Mean)
	})
	row("Screen stalled", func(p *measure.Player) string { return fmt.Sprintf("%.0f ms", p.StallMS) })
	row("Corrections", func(p *measure.Player) string { return fmt.Sprint(p.Corrections) })
	for _, figure := range g.Figures {
		row(figure, func(p *measure.Player) string {
			if value, measured := p.Counters[figure]; measured {
				return fmt.Sprintf("%.4g", value)
			}
			return unmeasured
		})
	}
	return out
}

package sweep

import "slices"

// Moves reports whether an axis changes a metric's mean under a model.
func (m *Summary) Moves(g Metric, model, a int) bool {
	cells := m.TotalsOf(g).cells
	mean := func(point int) float64 { return cells[m.CellIndex(Cell{model, point})].Mean() }
	return slices.ContainsFunc(m.Lines(a), func(line []int) bool {
		return slices.ContainsFunc(line, func(point int) bool { return mean(point) != mean(line[0]) })
	})
}

// TradeOff returns the two metrics that the setting on an axis trades against each other under a model,
// or false if it moves none. Most settings decide whose screen is believed. Input delay, or
// one that surprises nobody, buys something with response time.
func (m *Summary) TradeOff(model, a int) (x, y Metric, moves bool) {
	// Telling a client less buys bytes.
	if cost, saves := map[string]Metric{"netcode.interest": popIns, "netcode.budget": staleness}[m.Axes[a].Path]; saves {
		return download, cost, m.Moves(download, model, a)
	}
	gains := []Metric{Stalls, DeniedHits, corrections, meanViewError}
	if m.Axes[a].Path == "netcode.input_delay" {
		gains = slices.Insert(gains, 0, meanDepth)
	} else if m.Moves(SurpriseHits, model, a) {
		return DeniedHits, SurpriseHits, true
	}
	if i := slices.IndexFunc(gains, func(g Metric) bool { return m.Moves(g, model, a) }); i >= 0 {
		return meanResponse, gains[i], true
	}
	return DeniedHits, SurpriseHits, false
}

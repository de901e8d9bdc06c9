package terminal

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/synclab-dev/synclab/internal/measure"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/reports/internal/bands"
	"github.com/synclab-dev/synclab/reports/internal/describe"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// manyPlayers is the number of players from which only headline metrics get a row for each.
const manyPlayers = 5

func tableKey(s *scenario.Scenario) string {
	whose := "a model's own"
	if len(s.Game.Figures) > 0 {
		whose = "the game's own, which show even at 0, and at the foot a model's"
	}
	return format.Paragraph("", `Rows that are 0 throughout are left out. "`+format.Absent+`" is not measured. snake_case rows are `+whose+".")
}

// tableCell is one player's figure under one model. The zero value is one that was not measured.
type tableCell struct {
	text string
	// size orders the players, and is zero in a cell that says nothing.
	size float64
}

func numberCell(v float64) tableCell {
	if format.Approx(v) == "0" {
		return tableCell{text: "0"}
	}
	return tableCell{format.Approx(v), v}
}

// tableMetric is a label in the side-by-side table, with a row for each player.
type tableMetric struct {
	label    string
	headline bool
	read     func(*measure.Player) tableCell
	// ofBand writes the mean of a band of ping. It is nil if the metric has no row for each.
	ofBand func(mean float64) tableCell
}

func countMetric(label string, read func(*measure.Player) int) tableMetric {
	return tableMetric{label: label, read: func(p *measure.Player) tableCell { return numberCell(float64(read(p))) }}
}

func meanCell(spread measure.Spread) tableCell {
	if spread.N == 0 {
		return tableCell{}
	}
	return numberCell(spread.Mean)
}

func outcomeMetrics(s *scenario.Scenario, results []measure.Result) []tableMetric {
	metrics := []tableMetric{{label: "Hits / " + measure.AttackNoun(new(s.Setup(0))) + "s", read: func(p *measure.Player) tableCell {
		return tableCell{fmt.Sprintf("%d/%d", p.Hits, p.Throws), float64(p.Hits) + float64(p.Throws)/1e6}
	}}}
	// With one player attacking, a share only repeats the hits.
	if bands.Needed(s) {
		metrics = append(metrics, shareMetrics(results)...)
	} else if slices.ContainsFunc(results, isContested) {
		metrics = append(metrics, tableMetric{label: "Damage share", headline: true, read: func(p *measure.Player) tableCell {
			return tableCell{format.Percent(p.DamageShare), p.DamageShare}
		}})
	}
	// Where a bot ends up is chance, but a script's end shows what became of its orders.
	if len(s.Players) < manyPlayers && !slices.ContainsFunc(s.Players, func(p scenario.Player) bool { return p.Bot != nil }) {
		metrics = append(metrics, tableMetric{label: "Ends at x, y", read: func(p *measure.Player) tableCell {
			return tableCell{format.Decimal(p.X, 0) + ", " + format.Decimal(p.Y, 0), 1}
		}})
	}
	return append(metrics,
		countMetric("Hits taken", func(p *measure.Player) int { return p.HitsTaken }),
		countMetric("Deaths", func(p *measure.Player) int { return p.Deaths }),
		countMetric("Surprise hits taken", func(p *measure.Player) int { return p.SurpriseHits }).banded(),
		countMetric("Hits taken behind cover", func(p *measure.Player) int { return p.CoverHits }),
		countMetric("Hits taken from the unseen", func(p *measure.Player) int { return p.UnseenHits }),
		countMetric("Players who popped into view", func(p *measure.Player) int { return p.PopIns }),
		countMetric("Hits seen but denied", func(p *measure.Player) int { return p.DeniedHits }).banded(),
		countMetric("  by the rewind cap", func(p *measure.Player) int { return p.DeniedByCap }),
		countMetric("  by a death", func(p *measure.Player) int { return p.DeniedByDeath }),
		countMetric("  by a miss, veto or other", func(p *measure.Player) int { return p.DeniedOther }),
		tableMetric{label: "Feels a hit after, ms", read: func(p *measure.Player) tableCell { return meanCell(p.HitLatenessMS) }},
		tableMetric{label: "Time to dodge a hit, ms", read: func(p *measure.Player) tableCell { return meanCell(p.DodgeTimeMS) }},
		countMetric("Commands refused", func(p *measure.Player) int { return p.Refused }),
		countMetric("Presses lost", func(p *measure.Player) int { return p.LostPresses }),
		countMetric("Scripted presses skipped", func(p *measure.Player) int { return p.SkippedPresses }),
		tableMetric{label: "Peeker's advantage, ms", headline: true, read: func(p *measure.Player) tableCell {
			if p.PeekersAdvantageMS == nil {
				return tableCell{}
			}
			return tableCell{format.Approx(*p.PeekersAdvantageMS), 1}
		}},
	)
}

func isContested(result measure.Result) bool {
	attackers, damage := 0, 0
	for _, player := range result.Players {
		attackers += min(player.Throws+player.Damage, 1)
		damage += player.Damage
	}
	return attackers > 1 && damage > 0
}

func networkMetrics(s *scenario.Scenario) []tableMetric {
	traffic := func(bytes int64) tableCell { return numberCell(float64(bytes) / 1000 / s.Duration.Seconds()) }
	return []tableMetric{
		{label: "Sees own press after, ms", headline: true, ofBand: numberCell, read: func(p *measure.Player) tableCell { return meanCell(p.ResponseMS) }},
		{label: "Sees others' press after, ms", read: func(p *measure.Player) tableCell { return meanCell(p.NoticeMS) }},
		{label: "View error, units", ofBand: numberCell, read: func(p *measure.Player) tableCell { return meanCell(p.ViewError) }},
		{label: "Stalled, ms", read: func(p *measure.Player) tableCell { return numberCell(p.StallMS) }},
		{label: "Stalled others, ms", read: func(p *measure.Player) tableCell { return numberCell(p.StallCausedMS) }},
		{label: "Recovers from a fault in, ms", read: func(p *measure.Player) tableCell {
			if p.RecoveryMS == nil {
				return tableCell{}
			}
			return tableCell{format.Approx(*p.RecoveryMS), *p.RecoveryMS + 1}
		}},
		countMetric("Corrections", func(p *measure.Player) int { return p.Corrections }),
		countMetric("Starved frames", func(p *measure.Player) int { return p.StarvedFrames }),
		countMetric("Warps", func(p *measure.Player) int { return p.Warps }),
		{label: "Clock error, ms", read: func(p *measure.Player) tableCell { return numberCell(p.ClockErrorMS) }},
		{label: "Upload, kB/s", read: func(p *measure.Player) tableCell { return traffic(p.BytesUp) }},
		{label: "Download, kB/s", read: func(p *measure.Player) tableCell { return traffic(p.BytesDown) }},
	}
}

func counterCell(counters map[string]float64, name string) tableCell {
	if value, reported := counters[name]; reported {
		return numberCell(value)
	}
	return tableCell{}
}

// figureMetrics are the game's own. It chose to give each, so a 0 is worth a row.
func figureMetrics(s *scenario.Scenario) (metrics []tableMetric) {
	for _, name := range s.Game.Figures {
		metrics = append(metrics, tableMetric{label: name, read: func(p *measure.Player) tableCell {
			value, measured := measure.Counter(name).Read(p)
			if !measured {
				return tableCell{}
			}
			return tableCell{format.Approx(value), cmp.Or(value, math.SmallestNonzeroFloat64)}
		}})
	}
	return metrics
}

// counterRows shows the models' own figures under the names that `expect` and JSON use.
func counterRows(s roster, results []measure.Result) [][]string {
	ofPlayers, ofHub := map[string]float64{}, map[string]float64{}
	for _, result := range results {
		maps.Copy(ofHub, result.Counters)
		for _, player := range result.Players {
			maps.Copy(ofPlayers, player.Counters)
		}
	}
	for _, name := range s.Game.Figures {
		delete(ofPlayers, name)
	}
	var metrics []tableMetric
	for _, name := range slices.Sorted(maps.Keys(ofPlayers)) {
		metrics = append(metrics, tableMetric{label: name, read: func(p *measure.Player) tableCell { return counterCell(p.Counters, name) }})
	}
	rows := metricRows(s, results, metrics)
	for _, name := range slices.Sorted(maps.Keys(ofHub)) {
		rows = appendRow(rows, name, s.HubName(), results, func(r *measure.Result) tableCell { return counterCell(r.Counters, name) })
	}
	return rows
}

func metricRows(s roster, results []measure.Result, metrics []tableMetric) [][]string {
	var rows [][]string
	for _, t := range metrics {
		first := len(rows)
		if len(s.Players) < manyPlayers || t.headline && len(s.bands) == 0 {
			for seat, player := range s.Players {
				rows = appendRow(rows, "", format.ShortName(player.Name), results, t.ofSeat(seat))
			}
		} else {
			rows = append(rows, s.groupRows(t, results)...)
		}
		if len(rows) > first {
			rows[first][0] = t.label
		}
	}
	return rows
}

func (t tableMetric) ofSeat(seat int) func(*measure.Result) tableCell {
	return func(r *measure.Result) tableCell {
		if seat >= len(r.Players) {
			return tableCell{}
		}
		return t.read(&r.Players[seat])
	}
}

type namedCell struct {
	tableCell
	player string
}

// ranked returns the players for whom the metric was measured, lowest first.
func (t tableMetric) ranked(r *measure.Result) (cells []namedCell) {
	for i := range r.Players {
		if c := t.read(&r.Players[i]); c.text != "" {
			cells = append(cells, namedCell{c, r.Players[i].Name})
		}
	}
	slices.SortStableFunc(cells, func(a, b namedCell) int { return cmp.Compare(a.size, b.size) })
	return cells
}

// percentile is the lowest figure that so many players in a hundred are at or under.
func (t tableMetric) percentile(percent int) func(*measure.Result) tableCell {
	return func(r *measure.Result) tableCell {
		cells := t.ranked(r)
		if len(cells) == 0 {
			return tableCell{}
		}
		return cells[(len(cells)*percent-1)/100].tableCell
	}
}

// highest names the player too, unless another has the same figure.
func (t tableMetric) highest(r *measure.Result) tableCell {
	cells := t.ranked(r)
	if len(cells) == 0 {
		return tableCell{}
	}
	last := len(cells) - 1
	top := cells[last]
	if top.size != 0 && (last == 0 || cells[last-1].text != top.text) {
		top.text = "(" + format.ShortName(top.player) + ") " + top.text
	}
	return top.tableCell
}

// appendRow adds a row unless it says nothing under every model.
func appendRow(rows [][]string, label, who string, results []measure.Result, read func(*measure.Result) tableCell) [][]string {
	if row, telling := rowOf(label, who, results, read); telling {
		return append(rows, row)
	}
	return rows
}

func rowOf(label, who string, results []measure.Result, read func(*measure.Result) tableCell) (row []string, telling bool) {
	row = []string{label, who}
	for i := range results {
		c := read(&results[i])
		row = append(row, cmp.Or(c.text, format.Absent))
		telling = telling || c.size != 0
	}
	return row, telling
}

func verdictCell(r *measure.Result) tableCell {
	if failed := describe.FailureLabel(r); failed != "" {
		return tableCell{failed, 1}
	}
	return tableCell{text: "ok"}
}

// runTable splits the models over several tables if one would be too wide.
func runTable(s roster, results []measure.Result) string {
	header := []string{"", ""}
	for _, result := range results {
		header = append(header, result.Model)
	}
	var rows [][]string
	for _, section := range [][][]string{
		appendRow(nil, "Match", "", results, verdictCell),
		metricRows(s, results, append(outcomeMetrics(s.Scenario, results), figureMetrics(s.Scenario)...)),
		metricRows(s, results, networkMetrics(s.Scenario)),
		counterRows(s, results),
	} {
		if len(section) > 0 {
			rows = append(append(rows, section...), nil)
		}
	}
	if len(rows) == 0 {
		return ""
	}
	out := format.Table(2, header, rows)
	if text.LongestLineLen(out) <= format.TerminalWidth || len(results) == 1 {
		return out
	}
	half := (len(results) + 1) / 2
	return strings.Join([]string{runTable(s, results[:half]), runTable(s, results[half:])}, "\n")
}

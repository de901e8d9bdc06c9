package sweep

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/synclab-dev/synclab/reports/internal/format"
	"github.com/synclab-dev/synclab/reports/internal/limit"
	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// Precision lets the intervals' width decide how many seeds a sweep plays.
//
// Stopping as soon as an interval looks narrow would favour samples that missed the rare values. So a
// pilot on other seeds fixes the size of the first look, each further look doubles it, and the looks
// share the risk between them. Then the intervals hold wherever the sweep stops.
type Precision struct {
	// Targets are the values of `--precision`.
	Targets []string `json:"targets"`
	// Most is the value of `--matches`.
	Most int `json:"most"`
	// Look counts the sizes that the sweep has had. It is 0 until the pilot is over.
	Look int `json:"look"`
}

const (
	pilotSeeds = 30
	// fewestSeeds lets a report have findings, however alike the pilot's matches were.
	fewestSeeds = 20
	// pilotDoubt allows for a pilot whose matches happened to vary too little.
	pilotDoubt = 1.3
)

// target is the widest margin that a figure's intervals may have.
type target struct {
	limit.Figure
	margin float64
}

func (d *Design) readPrecision(targets []string) (*Precision, error) {
	if len(targets) == 0 {
		return nil, nil
	}
	p := &Precision{Targets: targets, Most: d.Seeds.Count}
	_, err := p.read(limit.Names{Scenario: d.largest, Metrics: d.MetricNames()})
	return p, err
}

func (p *Precision) read(names limit.Names) (targets []target, err error) {
	for _, text := range p.Targets {
		figure, margin := DamageShare.Name, text
		if at := strings.LastIndex(text, "="); at >= 0 {
			figure, margin = text[:at], text[at+1:]
		}
		var t target
		if t.Figure, err = names.Figure(figure); err == nil {
			t.margin, err = names.Value(t.Metric, margin)
		}
		if err != nil {
			return nil, fmt.Errorf("--precision %s: %w", text, err)
		} else if t.margin <= 0 || stats.IsRate(t.Metric) && t.margin == 1 {
			return nil, fmt.Errorf("--precision %s: give half an interval's width, as in 1%% or response_ms.mean=2ms", text)
		}
		targets = append(targets, t)
	}
	return targets, nil
}

func (p *Precision) words() (words []string) {
	for _, text := range p.Targets {
		words = append(words, "--precision", text)
	}
	return append(words, "--matches", strconv.Itoa(p.Most))
}

func (p *Precision) flags() string {
	if p == nil {
		return ""
	}
	return shellLine(p.words())
}

// IntervalRisk is that of an interval which stands alone.
func (m Manifest) IntervalRisk() stats.Risk {
	if m.Precision == nil {
		return stats.Usual
	}
	return stats.Usual.AtLook(max(m.Precision.Look, 1))
}

// Pilot is the sweep on a few seeds that it will never reach.
func (d *Design) Pilot() *Design {
	pilot := *d
	pilot.Seeds, pilot.Events = seedRange{d.Seeds.First + MaxMatches, min(pilotSeeds, d.Precision.Most)}, false
	return &pilot
}

// SeedsNeeded takes the totals of the pilot, and returns the size of the first look.
func (m *Summary) SeedsNeeded() (int, error) {
	if math.IsNaN(m.excess(m.Seeds.Count, 1)) && m.Failures < m.Matches {
		return 0, fmt.Errorf("%s: no match measured that; name a metric that this game has, as in --precision response_ms.mean=2ms", shellLine(m.Precision.words()[:2*len(m.Precision.Targets)]))
	}
	return sort.Search(m.Precision.Most, func(seeds int) bool { return seeds >= fewestSeeds && !(m.excess(seeds, pilotDoubt) > 1) }), nil
}

// IsPrecise reports whether every interval that --precision names is narrow enough.
func (m *Summary) IsPrecise() bool { return m.excess(m.Seeds.Count, 1) <= 1 }

// LookAgain doubles the seeds, unless the sweep is over.
func (m *Summary) LookAgain() bool {
	if m.Precision == nil || m.Seeds.Count >= m.Precision.Most || !(m.excess(m.Seeds.Count, 1) > 1) {
		return false
	}
	m.Precision.Look++
	m.Seeds.Count = min(2*m.Seeds.Count, m.Precision.Most)
	return true
}

// excess is the greatest ratio of a margin to its target that so many seeds would give, if the
// variance were larger by a factor. It is NaN if no match measured one of the targets.
func (m *Summary) excess(seeds int, factor float64) (worst float64) {
	targets, _ := m.Precision.read(m.Names()) // What was read before any match reads now.
	for _, t := range targets {
		measured, column := false, slices.Index(m.Columns, t.Metric)
		for cell, players := range m.players {
			for seat, player := range players {
				if sample := &player.samples[column]; sample.N() > 0 && m.Covers(t.Figure, cell.Point, seat, t.Metric) && m.reports(t.Metric) {
					e := sample.Projected(float64(seeds)/float64(m.Seeds.Count), factor).Estimate(stats.SupportOf(t.Metric), m.IntervalRisk())
					if measured, worst = true, max(worst, e.Margin()/t.margin); e.N < 2 {
						worst = math.Inf(1)
					}
				}
			}
		}
		if !measured {
			return math.NaN()
		}
	}
	return worst
}

// PrecisionNote says what came of --precision, or is empty.
func (m *Summary) PrecisionNote() string {
	if m.Precision == nil {
		return ""
	}
	var targets []string
	for _, text := range m.Precision.Targets {
		if !strings.Contains(text, "=") {
			text = DamageShare.Name + "=" + text
		}
		targets = append(targets, strings.Replace(text, "=", " within ±", 1))
	}
	if m.IsPrecise() {
		return format.Sanitize("Every interval has " + format.List(targets) + ".")
	}
	return format.Sanitize(fmt.Sprintf("Not every interval has %s: the sweep stopped at --matches %d.", format.List(targets), m.Seeds.Count))
}

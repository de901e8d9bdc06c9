package assess

import (
	"crypto/sha256"
	"encoding/csv"
	"encoding/hex"
	"errors"
	"io"
	"math"
	"slices"
	"sort"
	"strconv"
	"time"

	"github.com/synclab-dev/synclab/internal/trace"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

// Pool is a population, ready to be drawn from.
type Pool struct {
	*trace.Population
	// before has the weight of the members before each, and then that of all.
	before []float64
}

// NewPool shares the population's members.
func NewPool(p *trace.Population) *Pool {
	before := make([]float64, 1, len(p.Members)+1)
	for i, m := range p.Members {
		before = append(before, before[i]+m.Weight)
	}
	return &Pool{p, before}
}

func (p *Pool) weight() float64 { return p.before[len(p.Members)] }

// within counts the members whose ping is at or under a limit.
func (p *Pool) within(limit time.Duration) int {
	return sort.Search(len(p.Members), func(i int) bool { return p.Members[i].Ping > limit })
}

// Admitted is the share of the players whose ping is at or under a limit.
func (p *Pool) Admitted(limit Millis) float64 {
	return p.before[p.within(limit.duration())] / p.weight()
}

// holding finds the element whose stretch of a running total holds a value.
func holding(before []float64, value float64) int {
	return sort.Search(len(before)-2, func(i int) bool { return before[i+1] > value })
}

// among finds, in a run of the members, the one who has that share of the run's players before it.
func (p *Pool) among(from, to int, share float64) int {
	// The conversion forbids a fused multiply-add, which rounds differently.
	return from + holding(p.before[from:to+1], p.before[from]+float64(share*(p.before[to]-p.before[from])))
}

func (p *Pool) at(share float64) trace.Member { return p.Members[p.among(0, len(p.Members), share)] }

// Percentile is halfway between two players if the share falls just between them, as a median is.
func (p *Pool) Percentile(share float64) Millis {
	i := holding(p.before, share*p.weight())
	if i > 0 && p.before[i] == share*p.weight() {
		return millis((p.Members[i-1].Ping + p.Members[i].Ping) / 2)
	}
	return millis(p.Members[i].Ping)
}

// spread returns links from the quickest to the slowest, spaced as the players are.
func (p *Pool) spread() (links []trace.Member) {
	const steps = 1000
	for i := range steps + 1 {
		links = append(links, p.at(float64(i)/steps))
	}
	return links
}

// telling keeps the limits that admit somebody, and fewer than the next limit or none does.
func (p *Pool) telling(limits []Millis) (kept []Millis) {
	for i, limit := range limits {
		next := 1.0
		if i+1 < len(limits) {
			next = p.Admitted(limits[i+1])
		}
		if admitted := p.Admitted(limit); 0 < admitted && admitted < next {
			kept = append(kept, limit)
		}
	}
	return kept
}

// RegionShare is the share of a region's players that something is true of.
type RegionShare struct {
	Region string  `json:"region"`
	Share  float64 `json:"share"`
}

// byRegion lists the regions that have such members, those most affected first.
func (p *Pool) byRegion(affected func(member int) bool) []RegionShare {
	if p.Columns.Region == "" {
		return nil
	}
	all, part := make([]float64, len(p.Regions)), make([]float64, len(p.Regions))
	for i, m := range p.Members {
		if all[m.Region] += m.Weight; affected(i) {
			part[m.Region] += m.Weight
		}
	}
	var shares []RegionShare
	for i, name := range p.Regions {
		if part[i] > 0 {
			shares = append(shares, RegionShare{name, rounded(part[i] / all[i])})
		}
	}
	slices.SortStableFunc(shares, func(a, b RegionShare) int { return int(math.Round(1e6 * (b.Share - a.Share))) })
	return shares
}

// WriteCSV writes population.csv, which has only the columns that the table had, and a weight.
func (p *Pool) WriteCSV(w io.Writer) error {
	rows, row := csv.NewWriter(w), []string{}
	write := func(ping, jitter, loss, weight, region string) {
		row = append(row[:0], ping)
		if p.Columns.Jitter != "" {
			row = append(row, jitter)
		}
		if p.Columns.Loss != "" {
			row = append(row, loss)
		}
		if row = append(row, weight); p.Columns.Region != "" {
			row = append(row, region)
		}
		_ = rows.Write(row) // The writer keeps its first error for the end.
	}
	write(pingColumn, jitterColumn, lossColumn, "weight", "region")
	var regions []string
	for _, name := range p.Regions {
		if name == "NA" {
			name += " " // Or pandas and R would read North America as a missing value.
		}
		regions = append(regions, format.CSVText(name))
	}
	for _, m := range p.Members {
		write(millis(m.Ping).number(), millis(m.Jitter).number(), lossNumber(m), strconv.FormatFloat(m.Weight, 'f', -1, 64), regions[m.Region])
	}
	rows.Flush()
	return rows.Error()
}

func lossNumber(m trace.Member) string { return format.Decimal(format.SharePercent(m.Loss), 4) }

func (p *Pool) hash() string {
	hash := sha256.New()
	_ = p.WriteCSV(hash) // A hash takes all that it is given.
	return hex.EncodeToString(hash.Sum(nil))
}

// ReadPool reads population.csv, and checks that it is the manifest's.
func (m Manifest) ReadPool(r io.Reader) (*Pool, error) {
	population, err := trace.ReadPopulation(PopulationFile, r, trace.PopulationOptions{DecimalMark: "point"})
	if err != nil {
		return nil, err
	}
	population.Reading = m.Population.Reading
	pool := NewPool(population)
	if pool.hash() != m.Population.Hash {
		return nil, errors.New("it has other players")
	}
	return pool, nil
}

package trace

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/synclab-dev/synclab/netsim"
)

// The limits of a population.
const (
	maxPopulationRows = 10_000_000
	maxPopulationSize = 2 << 30
	maxRegions        = 1000
)

// PopulationOptions settle what a table leaves open. The zero value asks for it to be worked out.
type PopulationOptions struct {
	// Each column goes by name or by number from 1. All but the ping's may be "none".
	PingColumn, JitterColumn, LossColumn, WeightColumn, RegionColumn string
	// TimeUnit is that of the pings, and of a jitter whose header has none.
	TimeUnit string
	// LossUnit is "percent" or "fraction", and DecimalMark is "point" or "comma".
	LossUnit, DecimalMark string
	// Region keeps only the rows of that region.
	Region string
}

// Member is a player, or a bucket of players who have one link.
type Member struct {
	Ping, Jitter time.Duration
	Loss         netsim.Share
	Weight       float64
	// Region is an index into the population's.
	Region int
}

// Population is a table of players' links.
type Population struct {
	Reading
	// Members are in order of ping, then jitter, loss and region. No two are alike in all four.
	Members []Member
	// Regions are in order of name. One that is empty stands for rows that name none.
	Regions []string
}

// Reading says how a population's file was read.
type Reading struct {
	// File is its name, without its folder.
	File string `json:"file"`
	// Rows counts those that were used.
	Rows    int       `json:"rows"`
	Columns Columns   `json:"columns"`
	Unused  []string  `json:"unused_columns"`
	LeftOut []LeftOut `json:"left_out"`
	// Doubts are what had to be assumed.
	Doubts []string `json:"assumptions"`
}

// Columns are the names of those that were used, and empty for what the table lacks.
type Columns struct {
	Ping   string `json:"ping"`
	Jitter string `json:"jitter,omitempty"`
	Loss   string `json:"loss,omitempty"`
	Weight string `json:"weight,omitempty"`
	Region string `json:"region,omitempty"`
	// The units are those that the columns were read in.
	PingUnit   string `json:"ping_unit"`
	JitterUnit string `json:"jitter_unit,omitempty"`
	LossUnit   string `json:"loss_unit,omitempty"`
}

// LeftOut counts the rows that were not used for one reason.
type LeftOut struct {
	Why       string `json:"why"`
	Rows      int    `json:"rows"`
	FirstLine int    `json:"first_line"`
}

func (r *Reading) leaveOut(why string, line int) {
	i := slices.IndexFunc(r.LeftOut, func(l LeftOut) bool { return l.Why == why })
	if i < 0 {
		i, r.LeftOut = len(r.LeftOut), append(r.LeftOut, LeftOut{Why: why, FirstLine: line})
	}
	r.LeftOut[i].Rows++
}

func (r *Reading) doubt(format string, args ...any) {
	if doubt := fmt.Sprintf(format, args...); !slices.Contains(r.Doubts, doubt) {
		r.Doubts = append(r.Doubts, doubt)
	}
}

var errPopulationTooLarge = fmt.Errorf("over 2 GB or %d rows; give a sample of the players, or buckets with a weight each", maxPopulationRows)

// LoadPopulation reads a file. Its errors start with the path.
func LoadPopulation(path string, options PopulationOptions) (*Population, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, inFile(path, err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxPopulationSize {
		return nil, inFile(path, errPopulationTooLarge)
	}
	p, err := ReadPopulation(filepath.Base(path), file, options)
	return p, inFile(path, err)
}

func (o PopulationOptions) check() error {
	switch {
	case o.TimeUnit != "" && unitOf(o.TimeUnit) == 0:
		return fmt.Errorf("--time-unit %s: write s, ms, us or ns", o.TimeUnit)
	case !slices.Contains([]string{"", percent, fraction}, o.LossUnit):
		return fmt.Errorf("--loss-unit %s: write percent or fraction", o.LossUnit)
	case o.DecimalMark != "" && decimalMarks[o.DecimalMark] == 0:
		return fmt.Errorf("--decimal-mark %s: write point or comma", o.DecimalMark)
	}
	return nil
}

// ReadPopulation keeps only the columns that it uses, so a wide table takes no more memory than a narrow one.
func ReadPopulation(name string, file io.Reader, options PopulationOptions) (*Population, error) {
	const headSize = 1 << 20
	limited := &io.LimitedReader{R: file, N: maxPopulationSize + 1}
	buffered := bufio.NewReaderSize(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)), headSize)
	head, err := buffered.Peek(headSize)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case bytes.IndexByte(head, 0) >= 0:
		return nil, errors.New("not a text file; save the table as CSV in UTF-8")
	case len(bytes.TrimSpace(head)) == 0:
		return nil, errors.New("the file is empty; give a table with a row for each player and a column of pings")
	}
	text, rest := string(head), io.Reader(buffered)
	if !strings.Contains(text, "\n") {
		text, rest = strings.ReplaceAll(text, "\r", "\n"), returnsAsNewlines{buffered}
	}
	if _, err := readPing(text, Options{}); err == nil {
		return nil, errors.New("this is a ping log of one link, which --link replays; a population has a row for each player")
	}
	l, err := populationLayout(text, options)
	if errors.Is(err, errNoTrace) {
		return nil, errors.New("found no table with numbers in it; give a header such as player,ping_ms, and a row for each player")
	} else if err != nil {
		return nil, err
	}
	t := populationTable{Population: &Population{Reading: Reading{File: name, Unused: []string{}, LeftOut: []LeftOut{}, Doubts: []string{}}}, layout: l, options: options}
	if err := t.chooseColumns(); err != nil {
		return nil, err
	} else if err := t.collect(rest); err != nil {
		return nil, err
	} else if limited.N == 0 {
		return nil, errPopulationTooLarge
	} else if err := t.readMembers(); err != nil {
		return nil, err
	}
	t.merge()
	return t.Population, nil
}

type returnsAsNewlines struct{ io.Reader }

func (r returnsAsNewlines) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n")))
	return n, err
}

// merge sorts the regions and members, so that the order of a file's rows changes no result.
func (p *Population) merge() {
	used := make([]bool, len(p.Regions))
	for _, m := range p.Members {
		used[m.Region] = true
	}
	found := p.Regions
	p.Regions = nil
	for i, name := range found {
		if used[i] {
			p.Regions = append(p.Regions, name)
		}
	}
	slices.Sort(p.Regions)
	for i := range p.Members {
		p.Members[i].Region, _ = slices.BinarySearch(p.Regions, found[p.Members[i].Region])
	}
	order := func(a, b Member) int {
		return cmp.Or(CompareLinks(a, b), cmp.Compare(a.Region, b.Region))
	}
	slices.SortFunc(p.Members, func(a, b Member) int { return cmp.Or(order(a, b), cmp.Compare(a.Weight, b.Weight)) })
	merged := p.Members[:1]
	for _, m := range p.Members[1:] {
		if last := &merged[len(merged)-1]; order(*last, m) == 0 {
			last.Weight += m.Weight
		} else {
			merged = append(merged, m)
		}
	}
	p.Members = merged
	slices.SortFunc(p.LeftOut, func(a, b LeftOut) int { return a.FirstLine - b.FirstLine })
}

// CompareLinks puts the quicker first: by ping, then jitter, then loss.
func CompareLinks(a, b Member) int {
	return cmp.Or(cmp.Compare(a.Ping, b.Ping), cmp.Compare(a.Jitter, b.Jitter), cmp.Compare(a.Loss, b.Loss))
}

package stats

import "math"

// Verdict is what a sample shows of a difference.
type Verdict int

// The verdicts. Only the last two are findings.
const (
	// Unclear does not mean equal.
	Unclear Verdict = iota
	// TooFew means that the sample is too small to tell.
	TooFew
	Lower
	Higher
)

// IsClear reports whether luck is ruled out.
func (v Verdict) IsClear() bool { return v == Lower || v == Higher }

// Against says on which side of a value the interval lies.
func (e Estimate) Against(value float64) Verdict {
	switch {
	case !e.Excludes(value):
		return Unclear
	case e.Mean < value:
		return Lower
	}
	return Higher
}

// Paired compares two things that were measured on the same occasions, which takes out
// the luck that they share. The zero value is empty.
type Paired struct {
	Before, After Sample
	change        Sample
	rises, falls  int
}

// Add ignores a pair of which either is NaN.
func (p *Paired) Add(before, after float64) {
	change := after - before
	if math.IsNaN(change) {
		return
	}
	p.Before.Add(before)
	p.After.Add(after)
	p.change.Add(change)
	if change > 0 {
		p.rises++
	} else if change < 0 {
		p.falls++
	}
}

// Change estimates after less before.
func (p *Paired) Change(risk Risk) Estimate { return p.change.Estimate(Unbounded, risk) }

// Differing counts the pairs whose values are not equal.
func (p *Paired) Differing() int { return p.rises + p.falls }

// WholeChange is Change for values that may be counts, or wins and losses, where a few pairs can
// all differ by the same amount by chance. Unless no pair differs, it allows for a step more or less.
func (p *Paired) WholeChange(risk Risk) Estimate {
	support := Unbounded
	support.Step = float64(min(p.Differing(), 1))
	return p.change.Estimate(support, risk)
}

// Verdict says whether after is lower or higher. Beside an interval that leaves out zero,
// it takes as many pairs that differ as a sign test would: a few can be alike by chance.
func (p *Paired) Verdict(risk Risk) Verdict {
	change, differing := p.Change(risk), p.Differing()
	enough, allOneWay := differing >= risk.Fewest(), differing > 0 && min(p.rises, p.falls) == 0
	switch {
	case enough && change.Low > 0:
		return Higher
	case enough && change.High < 0:
		return Lower
	case allOneWay || change.N < risk.Fewest():
		return TooFew
	}
	return Unclear
}

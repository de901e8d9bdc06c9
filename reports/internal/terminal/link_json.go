package terminal

import (
	"encoding/json"
	"io"
	"time"

	"github.com/synclab-dev/synclab/internal/survey"
	"github.com/synclab-dev/synclab/reports/internal/format"
)

const linkFormat = 1

type linkDocument struct {
	Format int    `json:"format"`
	Seed   uint64 `json:"seed"`
	// Probes counts those sent each way.
	Probes  int     `json:"probes"`
	EveryMS float64 `json:"every_ms"`
	Size    int     `json:"size"`
	// Trace is what the log holds.
	Trace *linkTrace   `json:"trace,omitempty"`
	Up    linkDelivery `json:"up"`
	Down  linkDelivery `json:"down"`
	// RoundTrip is for a probe that is answered as it arrives.
	RoundTrip linkDelivery `json:"round_trip"`
}

type linkTrace struct {
	Sent     int `json:"sent"`
	Received int `json:"received"`
	RTT      struct {
		Min  float64 `json:"min"`
		Mean float64 `json:"mean"`
		Max  float64 `json:"max"`
	} `json:"rtt_ms"`
	LengthMS        float64 `json:"length_ms"`
	IntervalGuessed bool    `json:"interval_guessed"`
}

type linkDelivery struct {
	LossPct float64 `json:"loss_pct"`
	// BurstMS is the mean length of a run of lost probes, and 0 for a link with neither `burst` nor `trace`.
	BurstMS      float64   `json:"burst_ms"`
	DuplicatePct float64   `json:"duplicate_pct"`
	ReorderedPct float64   `json:"reordered_pct"`
	Delay        linkDelay `json:"delay_ms"`
}

type linkDelay struct {
	Mean float64 `json:"mean"`
	SD   float64 `json:"sd"`
	P50  float64 `json:"p50"`
	P99  float64 `json:"p99"`
	Max  float64 `json:"max"`
}

// WriteLinkJSON writes a survey as `link --json` prints it.
func WriteLinkJSON(w io.Writer, s *survey.Survey) error {
	document := linkDocument{
		Format: linkFormat, Seed: s.Seed, Probes: s.Probes, EveryMS: format.Millis(s.Every), Size: s.Size,
		Up: linkDeliveryOf(s, &s.Up), Down: linkDeliveryOf(s, &s.Down), RoundTrip: linkDeliveryOf(s, &s.RoundTrip),
	}
	if recordings := s.Link.Recordings(); len(recordings) > 0 {
		r := recordings[0]
		t := &linkTrace{Sent: len(r.Probes), Received: r.Received, LengthMS: format.Millis(r.Length), IntervalGuessed: r.IntervalGuessed}
		t.RTT.Min, t.RTT.Mean, t.RTT.Max = format.Millis(r.Min), format.Millis(r.Mean), format.Millis(r.Max)
		document.Trace = t
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

func linkDeliveryOf(s *survey.Survey, p *survey.Path) linkDelivery {
	ms := func(d time.Duration) float64 { return format.Millis(d.Round(time.Microsecond)) }
	delivered := p.Sent - p.Lost
	return linkDelivery{
		LossPct: format.PercentOf(p.Lost, p.Sent), BurstMS: ms(s.Burst(p)),
		DuplicatePct: format.PercentOf(p.Duplicated, delivered), ReorderedPct: format.PercentOf(p.Overtaken, delivered),
		Delay: linkDelay{ms(p.Delay.Mean()), ms(p.Deviation()), ms(p.Delay.Percentile(50)), ms(p.Delay.Percentile(99)), ms(p.Delay.Max)},
	}
}

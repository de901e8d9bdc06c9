package sweep

import (
	"encoding/json"

	"github.com/synclab-dev/synclab/reports/internal/stats"
)

// JSONPoint has each axis's value by its path: a number as in the CSV files, or else its text. It is nil with no axes.
func (d *Design) JSONPoint(point int) (values map[string]json.RawMessage) {
	if len(d.Axes) > 0 {
		values = map[string]json.RawMessage{}
	}
	for a, value := range d.Points[point] {
		values[d.Axes[a].Path], _ = json.Marshal(value.Text) // A string always encodes.
		if value.Numeric {
			values[d.Axes[a].Path] = json.RawMessage(CSVNumber(value.Number))
		}
	}
	return values
}

// JSONInterval has the digits of the CSV files. Its ends are null below two values.
type JSONInterval struct {
	// Low is the interval's lower end. With one match there is no interval.
	Low  *json.Number `json:"ci_low"`
	High *json.Number `json:"ci_high"`
	// N counts the matches, or pairs, that measured it.
	N int `json:"n"`
}

// JSONEstimate returns the mean, which is nil if nothing was measured, and its interval.
func JSONEstimate(e stats.Estimate) (*json.Number, JSONInterval) {
	return JSONNumber(e.Mean, e.N > 0), JSONInterval{JSONNumber(e.Low, e.N > 1), JSONNumber(e.High, e.N > 1), e.N}
}

// JSONNumber is nil unless the value is known.
func JSONNumber(value float64, known bool) *json.Number {
	if !known {
		return nil
	}
	return new(json.Number(CSVNumber(value)))
}

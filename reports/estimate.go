package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synclab-dev/synclab/reports/internal/stats"
)

var signedMetrics = []string{"x", "y", "peekers_advantage_ms"}

// supportOf says which values a metric, or a model's counter, can take in one match.
func supportOf(metric string) stats.Support {
	switch {
	case isRate(metric):
		return stats.Share
	case slices.Contains(signedMetrics, metric):
		return stats.Unbounded
	case strings.HasSuffix(metric, "_ms") || strings.Contains(metric, "."):
		return stats.Amount
	}
	return stats.Count
}

func isRate(metric string) bool {
	return strings.HasSuffix(metric, "_rate") || strings.HasSuffix(metric, "_share")
}

// withInterval does not pass equal values off as an interval of no width.
func withInterval(e stats.Estimate) string {
	switch {
	case e.N == 0:
		return absent
	case e.N == 1:
		return brief(e.Mean)
	case e.Low == e.High:
		return brief(e.Mean) + " (all alike)"
	}
	return fmt.Sprintf("%s (%s to %s)", brief(e.Mean), brief(e.Low), brief(e.High))
}

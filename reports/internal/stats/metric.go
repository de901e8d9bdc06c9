package stats

import (
	"slices"
	"strings"
)

var signedMetrics = []string{"x", "y", "peekers_advantage_ms"}

// SupportOf says which values a metric, a game's figure or a model's counter can take in one match, by its name.
func SupportOf(metric string) Support {
	switch {
	case IsRate(metric):
		return Share
	case slices.Contains(signedMetrics, metric):
		return Unbounded
	case strings.HasSuffix(metric, "_ms") || strings.Contains(metric, "."):
		return Amount
	}
	return Count
}

// IsRate reports whether a metric runs from 0 to 1.
func IsRate(metric string) bool {
	return strings.HasSuffix(metric, "_rate") || strings.HasSuffix(metric, "_share")
}

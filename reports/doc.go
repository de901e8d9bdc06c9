// Package reports turns matches into tables, files and figures: one run side by
// side, its message diagram and timeline, and sweeps with confidence intervals.
//
// It knows no model by name. All that it shows comes from results and recordings.
package reports

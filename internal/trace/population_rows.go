package trace

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// totalLabel starts a row that a spreadsheet or a query has worked out from the others.
var totalLabel = regexp.MustCompile(`(?i)^((.+ |sub)?totals?|sum|average|avg|mean|median|overall|all|all (players|regions)|summe|gesamt|mittelwert|moyenne)\s*:?$`)

func isTotal(r row) bool {
	// Most rows start with a number or a long id, which need no closer look.
	const longest = 30
	label := cmp.Or(r.cells...)
	return label != "" && !isDigit(label[0]) && len(label) <= longest && totalLabel.MatchString(label)
}

// collect keeps the cells of each row that may be a player's.
func (t *populationTable) collect(text io.Reader) error {
	var failed error
	// A word among the numbers of the players marks a total in any language.
	first := t.columns[0]
	numbered := first.steady && first.numeric && t.ping.index > 0 && len(slices.DeleteFunc(slices.Clone(first.sample), isValue)) <= min(5, len(first.sample)/3)
	regions, roles := map[string]int32{}, t.roles()
	for r := range rowsFrom(text, t.separator, &failed) {
		if r.line < t.firstLine || t.isHeader(r) || t.isComment(r) {
			continue
		}
		if err := t.checkShape(r); err != nil {
			return lineError{err, r.line}
		}
		region := ""
		if t.region.found {
			region = cellAt(r.cells, t.region.index)
		}
		switch label := r.cells[0]; {
		case numbered && label != "" && !isDigit(label[0]) && !placeholder.MatchString(label) && !isValue(label), isTotal(r):
			t.leaveOut("a total or a remark", r.line)
			continue
		case len(t.lines) == maxPopulationRows:
			return errPopulationTooLarge
		}
		place, known := regions[region]
		if !known {
			if len(regions) == maxRegions {
				return fmt.Errorf("%s has over %d regions; give another --region-column, or --region-column none", t.region.column, maxRegions)
			}
			place = t.placeOf(region)
			regions[strings.Clone(region)] = place
		}
		t.lines, t.regions = append(t.lines, int32(r.line)), append(t.regions, place)
		for _, role := range roles {
			if role.found && role != &t.region {
				role.cells.WriteString(strings.ReplaceAll(cellAt(r.cells, role.index), "\n", " "))
				role.cells.WriteByte('\n')
			}
		}
	}
	if t.options.Region != "" && !slices.ContainsFunc(t.Regions, t.isWanted) {
		const most = 20
		return fmt.Errorf("no row is in the region %s; %s has %.40q", quote(t.options.Region), t.region.column, t.Regions[:min(len(t.Regions), most)])
	}
	return failed
}

// isComment spares a row whose first cell is a name such as #1042, or a spreadsheet's #N/A.
func (t *populationTable) isComment(r row) bool {
	first := r.cells[0]
	return strings.HasPrefix(first, "#") && first != "#N/A" && (len(r.cells) != len(t.columns) || len(first) == 1 || first[1] == ' ' || len(t.columns) == 1)
}

// checkShape makes sure that the row's cells are under their own names.
func (t *populationTable) checkShape(r row) error {
	cells, columns := len(r.cells), len(t.columns)
	for _, cell := range r.cells {
		if _, rest, broken := strings.Cut(cell, "\n"); broken && strings.Count(rest, string(t.separator)) >= columns-1 && strings.ContainsAny(rest, digits) {
			return errors.New("a quote opens here and takes in the rows below; close it or remove it")
		}
	}
	switch {
	case cells > columns && slices.Max(r.cells[columns:]) != "" && slices.ContainsFunc(r.cells, isValue):
		return fmt.Errorf("has %d cells for %d columns; put a cell that holds the separator in quotes, and with decimal commas, separate the cells by semicolons", cells, columns)
	case t.separator == ' ' && cells < columns && cells > t.ping.index && isValue(r.cells[t.ping.index]):
		return fmt.Errorf("has %d cells for %d columns, and spaces do not show which is empty; write - for an empty one", cells, columns)
	}
	return nil
}

// noRegion leaves out NA, which is North America.
var noRegion = regexp.MustCompile(`(?i)^(-*|#?n/a|nan|null|none)$`)

// placeOf adds a region unless it is known in another case.
func (t *populationTable) placeOf(cell string) int32 {
	words := strings.FieldsFunc(norm.NFKC.String(strings.ToValidUTF8(cell, "?")), func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	// A spreadsheet's ' marks a cell as text.
	name := strings.TrimSpace(fmt.Sprintf("%.60s", strings.TrimLeft(strings.Join(words, " "), "' ")))
	if noRegion.MatchString(name) {
		name = ""
	}
	place := slices.IndexFunc(t.Regions, func(known string) bool { return strings.EqualFold(known, name) })
	if place < 0 {
		place, t.Regions = len(t.Regions), append(t.Regions, name)
	}
	t.Regions[place] = min(t.Regions[place], name)
	return int32(place)
}

func (t *populationTable) isWanted(region string) bool {
	return t.options.Region == "" || strings.EqualFold(region, t.options.Region)
}

package scenario

import (
	"fmt"
	"strings"
)

// Unknown reports a word that is none of the known ones, with the likeliest or else all.
func Unknown(noun, word string, known []string) error {
	if near := nearest(word, known); near != "" {
		return fmt.Errorf("unknown %s %s; did you mean %s?", noun, quote(word), near)
	}
	return fmt.Errorf("unknown %s %s; use %s", noun, quote(word), oneOf(known))
}

func oneOf(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// nearest returns the known word that word is a slip for, the start of or a longer form of, or "".
func nearest(word string, known []string) (best string) {
	word = strings.ToLower(word)
	least := min((len(word)+3)/3, 4)
	for _, candidate := range known {
		if len(word) >= len(candidate)+least {
			continue
		}
		if slips := editDistance(word, strings.ToLower(candidate)); slips < least {
			best, least = candidate, slips
		}
	}
	for _, candidate := range known {
		if best == "" && len(word) >= 4 && strings.HasPrefix(candidate, word) {
			best = candidate
		}
	}
	for _, candidate := range known {
		// As "reconciliation" is of "reconcile".
		if stem := strings.TrimSuffix(candidate, "e"); best == "" && len(stem) >= 6 && strings.HasPrefix(word, stem) {
			best = candidate
		}
	}
	return best
}

// editDistance counts the insertions, deletions, changes and swaps that turn a into b.
func editDistance(a, b string) int {
	twoAbove, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		twoAbove, above, row = above, row, twoAbove
		row[0] = i + 1
		for j := range len(b) {
			row[j+1] = min(above[j+1], row[j], above[j]) + 1
			if a[i] == b[j] {
				row[j+1] = above[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], twoAbove[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

package chart

import (
	"fmt"
	"strings"
)

// transliterate spells out letters that no font has.
func transliterate(span string) string {
	var out strings.Builder
	for _, letter := range span {
		if letter == ' ' {
			out.WriteRune(letter)
		} else {
			out.WriteString(spelling(letter))
		}
	}
	return out.String()
}

// The parts of a Hangul syllable in Unicode's order, as the Revised Romanization writes them alone.
var (
	initials = strings.Split("G Kk N D Tt R M B Pp S Ss  J Jj Ch K T P H", " ")
	vowels   = strings.Split("a ae ya yae eo e yeo ye o wa wae oe yo u wo we wi yu eu ui i", " ")
	finals   = strings.Split(" k k k n n n t l k m l l l p l m p p t t ng t t k t p t", " ")
)

// spelling romanises a Hangul syllable, and gives the number of any other character.
func spelling(letter rune) string {
	if letter < '가' || letter > '힣' {
		return fmt.Sprintf("[%X]", letter)
	}
	n := int(letter - '가')
	spelled := initials[n/len(finals)/len(vowels)] + vowels[n/len(finals)%len(vowels)] + finals[n%len(finals)]
	return strings.ToUpper(spelled[:1]) + spelled[1:]
}

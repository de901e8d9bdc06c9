package systemfont

import (
	"fmt"
	"reflect"
	"testing"
	"unicode"
)

func TestSpansKeepANameWholeAndApartFromItsNumbers(t *testing.T) {
	var got string
	for span, foreign := range Spans("Zoë hits אבי לוי 10, 민수 ", func(letter rune) bool { return !unicode.Is(unicode.Hangul, letter) }) {
		got += fmt.Sprintf("[%s]%v", span, foreign)
	}
	if want := "[Zoë hits ]false[אבי לוי]true[ 10, ]false[민수]true[ ]false"; got != want {
		t.Errorf("got %s", got)
	}
}

func shaped(t *testing.T, span, debianPackage string) *Run {
	t.Helper()
	run := Shape(span, false)
	if run == nil {
		t.Skipf("no font has %s; Debian's %s does", span, debianPackage)
	}
	return run
}

func TestHangulIsShapedHoweverItIsEncoded(t *testing.T) {
	run := shaped(t, "민수", "fonts-nanum")
	if run.Width < 1.5 || run.Width > 2.2 || len(run.Outline) < 20 {
		t.Errorf("two syllables are %v ems wide, in %d segments", run.Width, len(run.Outline))
	}
	if reflect.DeepEqual(run, Shape("지수", false)) {
		t.Error("two names look the same")
	}
	// As macOS has it in file names.
	if !reflect.DeepEqual(run, Shape("\u1106\u1175\u11ab\u1109\u116e", false)) {
		t.Error("the name looks different when it is decomposed")
	}
}

func TestArabicIsJoinedAndRunsFromTheRight(t *testing.T) {
	word, first, last := shaped(t, "علي", "fonts-dejavu-core"), Shape("\ufecb", false), Shape("\ufef2", false)
	if want := last.Outline; !reflect.DeepEqual(word.Outline[:len(want)], want) || word.Width <= first.Width+last.Width {
		t.Error("the word does not have the final form of its last letter at its left")
	}
}

func TestALetterThatNoFontHasIsNotShaped(t *testing.T) {
	if Shape("\U0003FFFD", false) != nil {
		t.Error("an unassigned code has an outline")
	}
}

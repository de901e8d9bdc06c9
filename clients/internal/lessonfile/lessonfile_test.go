package lessonfile

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/synclab-dev/synclab/clients/internal/fixture"
	"github.com/synclab-dev/synclab/clients/internal/lesson"
)

var update = flag.Bool("update", false, "rewrite what the sample reads as")

// The sample's files are as a teacher stored them, and never change.
func TestFormat1StillReads(t *testing.T) {
	lessons, err := Read("testdata/format1", fixture.Catalog())
	if err != nil {
		t.Fatal(err)
	}
	var got []byte
	for _, l := range lessons {
		line, _ := json.Marshal(l)
		got = append(append(got, line...), '\n')
	}
	if *update {
		write(t, "testdata", "format1.jsonl", string(got))
	}
	if want, _ := os.ReadFile("testdata/format1.jsonl"); string(got) != string(want) {
		t.Errorf("the sample reads as\n%s", got)
	}
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

const sound = `---
format: 1
scenario: spear
model: authority
set: duration=2s
controls:
  judge:
    choices:
      now: {}
      then: {model: rollback}
  ping: {slider: P2.ping, from: 0, to: 800, step: 400, unit: ms}
screens: [P1, P2]
panels: messages
outcomes:
  missed: {is: mistake, when: P1.hits_taken = 0}
labels: {ping: 핑}
---
# Title

It waits
for {P2.response_ms.mean}.

## Well? {#guess}

- [x] Yes

## A miss {#missed}
`

func TestAMistakeIsToldAtItsLine(t *testing.T) {
	for _, c := range []struct{ old, typed, want string }{
		{"---\nformat", "format", ":1: a lesson begins with its settings"},
		{"format: 1\n", "", ":1: add format: 1"},
		{"format: 1", "novelty: 3\nformat: 2", ":3: this lesson has format 2 and this synclab reads format 1"},
		{"scenario:", "scenaro:", `:3: unknown key "scenaro"; did you mean scenario?`},
		{"spear", "speer", `:3: unknown built-in scenario "speer"`},
		{"spear", "gone.yaml", "gone.yaml: no such file"},
		{"spear", "../spear.yaml", ":3: a scenario's file must be within"},
		{"model: authority\n", "", ":1: name a scenario and a model"},
		{"model: authority", "model: all", `:4: unknown model "all"`},
		{"model: authority", "model: [authority]", ":4: model must be one value"},
		{"model: authority", "model: authority\nmodel: lockstep", `:5: mapping key "model" already defined`},
		{"duration=2s", "duration", ":5: write PATH=VALUE"},
		{"duration=2s", "duraton=2s", `:5: unknown key "duraton"`},
		{"{model: rollback}", "{model: rolback}", `:10: unknown model "rolback"`},
		{"      then: {model: rollback}\n", "", ":7: judge needs at least two positions"},
		{"P2.ping,", "P3.ping,", `:11: unknown player "P3"`},
		{"to: 800, step: 400", "to: 20000, step: 10000", ":11: "},
		{"step: 400", "step: 1", ":11: a slider may have 41 stops"},
		{"step: 400", "step: 400, start: 5", `:11: unknown start "5"`},
		{"screens:", "  more: {slider: P1.ping, to: 1}\nscreens:", ":12: a lesson may have 2 controls"},
		{"[P1, P2]", "[P1, P3]", `:12: unknown screen "P3"`},
		{"[P1, P2]", "[P1, P2", ":13: "},
		{"panels: messages", "panels: mesages", `:13: unknown panel "mesages"; did you mean messages?`},
		{"panels: messages", "at: soon", ":13: at"},
		{"panels: messages", "speed: NaN", ":13: speed must be a number"},
		{"is: mistake", "is: mistak", ":15: unknown kind of outcome"},
		{"P1.hits_taken = 0", "P1.hits_taken", ":15: write a comparison"},
		{"P1.hits_taken = 0", "P1.hits_takn = 0", `:15: unknown figure "P1.hits_takn"; did you mean P1.hits_taken?`},
		{"P1.hits_taken = 0", "P1.stall_ms > 1s", ":15: write 1s as a bare number"},
		{"P1.hits_taken = 0", "judge = never", `:15: unknown choice "never"`},
		{"{ping: 핑}", "{pong: 핑}", `:16: unknown control or choice "pong"`},
		{"# Title", "Title", ":18: begin the text with its title"},
		{"response_ms.mean}", "response_ms.maen}", `:21: unknown figure "P2.response_ms.maen"; did you mean P2.response_ms.mean?`},
		{"P2.response_ms.mean}", "a while}", `:21: unknown figure "a while"; name one as`},
		{"It waits", "[It](javascript:alert(1))", ":20: a link must begin with"},
		{"It waits", "![It](a.png)", ":20: a lesson cannot hold an image"},
		{"It waits", strings.Repeat("> ", 30) + "It", ":20: this is nested more than 20 deep"},
		{"[x] Yes", "[ ] Yes", ":23: the question needs a list of answers"},
		{"[x] Yes", "[x] {P1.x}", ":25: the question does not change with the run"},
		{"{#missed}", "{#mised}", `:27: unknown outcome "mised"`},
		{" {#missed}", "", ":18: nothing tells the outcome missed"},
		{"Title", "Tit\xe9", "a.md: not UTF-8"},
		{"Title", strings.Repeat("long ", 20_000), "a.md: over 64 kB"},
	} {
		dir := t.TempDir()
		write(t, dir, "a.md", strings.Replace(sound, c.old, c.typed, 1))
		if _, err := Read(dir, fixture.Catalog()); err == nil || !strings.HasPrefix(err.Error(), filepath.Join(dir, "a.md")) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %.40q: want %q, got %v", c.typed, c.want, err)
		}
	}
}

func TestAFolderTellsTheMistakesOfAllItsLessons(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "README.md", "Not a lesson.")
	if _, err := Read(dir, fixture.Catalog()); err == nil || !strings.Contains(err.Error(), "has no lessons") {
		t.Error(err)
	}
	for _, name := range []string{"1-a.md", "2-a.md", "1-a.ko.md", "b.ko.md"} {
		write(t, dir, name, sound)
	}
	_, err := Read(dir, fixture.Catalog())
	for _, want := range []string{`1-a.ko.md:3: unknown key "scenario"`, "2-a.md: 1-a.md is the lesson a too", "b.ko.md: this is named as a translation"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q in %v", want, err)
		}
	}
}

func TestALessonReadsTheSameHoweverItWasSaved(t *testing.T) {
	read := func(text string) []lesson.Lesson {
		dir := t.TempDir()
		write(t, dir, "a.md", text)
		write(t, dir, "._a.md", "\x00what macOS leaves on a stick")
		lessons, err := Read(dir, fixture.Catalog())
		if err != nil {
			t.Errorf("%.30q: %v", text, err)
		}
		return lessons
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sound)
	want := read(sound)
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(sound, "\n", "\r\n"), strings.ReplaceAll(sound, "\n", "\r"), wide, norm.NFD.String(sound),
		"\n" + strings.TrimSpace(sound), strings.ReplaceAll(sound, "---\n", "--- \n"), strings.Replace(sound, "[x]", "[X]", 1),
	} {
		if !reflect.DeepEqual(read(text), want) {
			t.Errorf("%.30q reads otherwise", text)
		}
	}
}

// typedNumber finds a digit that is no part of a name such as P1. The profiler's line is a constant, and no figure of a run.
var typedNumber = regexp.MustCompile(`(^|[^\pL\d])\d+`)

func TestTheBuiltinLessonsAreSoundAndTheirTranslationsWhole(t *testing.T) {
	lessons, err := Read("lessons", fixture.Catalog())
	if err != nil || !reflect.DeepEqual(lessons, Builtin()) {
		t.Fatal("they differ once checked: ", err)
	}
	for _, l := range lessons {
		if len(l.Texts) != 2 || l.Texts[1].Language != "ko" {
			t.Fatalf("%s is not in English and Korean", l.Name)
		}
		var outlines [2][]string
		for i, text := range l.Texts {
			add := func(section string, nodes []lesson.Node) {
				outlines[i] = append(append(outlines[i], section), figuresOf(section, nodes)...)
				if number := typedNumber.FindString(strings.ReplaceAll(plain(nodes), "70%", "")); number != "" {
					t.Errorf("%s in %s has the typed figure %q", l.Name, text.Language, number)
				}
			}
			add("intro", text.Intro)
			for _, section := range text.Sections {
				add(section.Name, slices.Concat(section.Heading, section.Body))
				for _, answer := range section.Answers {
					outlines[i] = append(outlines[i], map[bool]string{true: "right", false: "wrong"}[answer.Right])
				}
			}
			outlines[i] = append(outlines[i], slices.Sorted(maps.Keys(text.Labels))...)
		}
		if !slices.Equal(outlines[0], outlines[1]) || !slices.Contains(outlines[0], "right") {
			t.Errorf("%s lacks a question, or its texts differ:\n%v\n%v", l.Name, outlines[0], outlines[1])
		}
	}
}

func figuresOf(section string, nodes []lesson.Node) (names []string) {
	for _, n := range nodes {
		if names = append(names, figuresOf(section, n.Children)...); n.Kind == "figure" {
			names = append(names, section+" "+n.Text)
		}
	}
	slices.Sort(names)
	return names
}

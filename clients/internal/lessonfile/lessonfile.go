// Package lessonfile reads lessons from Markdown files, and holds the built-in ones.
// An export carries what it has read, so the engine in a browser needs no Markdown.
package lessonfile

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/synclab-dev/synclab/clients/internal/lesson"
	"github.com/synclab-dev/synclab/internal/scenario"
)

// Format is the version of a lesson's file.
const Format = 1

const (
	mostFiles = 400
	// largestFile and largestFrontMatter are in bytes.
	largestFile, largestFrontMatter = 64 << 10, 8 << 10
)

//go:embed lessons
var embedded embed.FS

// Builtin returns the lessons that ship. A test checks them as [Read] would.
func Builtin() []lesson.Lesson {
	files, _ := fs.Sub(embedded, "lessons")
	lessons, err := folder{files, "lessons"}.read(func(*draft) {})
	if err != nil {
		panic(err)
	}
	return lessons
}

// Read returns the lessons of a folder, checked against their scenarios. Its error has the first mistake of each.
func Read(dir string, c scenario.Catalog) ([]lesson.Lesson, error) {
	return folder{os.DirFS(dir), dir}.read(func(d *draft) { d.check(dir, c) })
}

type folder struct {
	files fs.FS
	path  string
}

// fileName is [NUMBER-]NAME[.LANGUAGE].md.
var fileName = regexp.MustCompile(`^(?:(\d{1,6})[-_. ]+)?(.+?)(?:\.([a-z]{2,3}(?:-[A-Za-z]{2,4})?))?\.(?i:md)$`)

// NameOf returns the lesson that a file's name stands for, and the language if it is a translation.
func NameOf(file string) (name, language string) {
	parts := fileName.FindStringSubmatch(norm.NFC.String(file))
	if parts == nil || strings.HasPrefix(file, ".") || strings.EqualFold(parts[2], "readme") {
		return "", ""
	}
	return parts[2], parts[3]
}

func numberOf(file string) int {
	number, _ := strconv.Atoi(fileName.FindStringSubmatch(file)[1])
	return number
}

func (f folder) read(check func(*draft)) (lessons []lesson.Lesson, err error) {
	entries, err := fs.ReadDir(f.files, ".")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.path, cmp.Or(errors.Unwrap(err), err))
	}
	var originals []string
	translations := map[string][]string{}
	for _, entry := range entries {
		if name, language := NameOf(entry.Name()); language != "" {
			translations[name] = append(translations[name], entry.Name())
		} else if name != "" {
			originals = append(originals, entry.Name())
		}
	}
	if len(originals) > mostFiles {
		return nil, fmt.Errorf("%s: a folder may have %d lessons", f.path, mostFiles)
	}
	slices.SortStableFunc(originals, func(a, b string) int { return numberOf(a) - numberOf(b) })
	var mistakes []error
	taken := map[string]string{}
	for _, original := range originals {
		name, _ := NameOf(original)
		if other, twice := taken[name]; twice {
			mistakes = append(mistakes, fmt.Errorf("%s: %s is the lesson %s too; rename one", filepath.Join(f.path, original), other, name))
			continue
		}
		l, err := f.readLesson(original, translations[name], check)
		lessons, mistakes, taken[name] = append(lessons, l), append(mistakes, err), original
	}
	for _, entry := range entries {
		if name, _ := NameOf(entry.Name()); name != "" && taken[name] == "" {
			mistakes = append(mistakes, fmt.Errorf("%s: this is named as a translation, but there is no %s.md", filepath.Join(f.path, entry.Name()), name))
		}
	}
	if len(mistakes) == 0 {
		return nil, fmt.Errorf("%s has no lessons, which are files that end in .md", f.path)
	}
	return lessons, errors.Join(mistakes...)
}

func (f folder) readLesson(original string, translations []string, check func(*draft)) (lesson.Lesson, error) {
	d := &draft{}
	d.Name, _ = NameOf(original)
	var files []*file
	for i, name := range append([]string{original}, translations...) {
		p := &prose{file: &file{path: filepath.Join(f.path, name)}, draft: d}
		root := f.split(name, p)
		_, language := NameOf(name)
		var keys map[string]value
		if i == 0 {
			keys = d.readFrontMatter(root)
			language = cmp.Or(keys["language"].text(), "en")
		} else {
			keys = root.fields(wordKeys...)
		}
		if slices.ContainsFunc(d.Texts, func(t lesson.Text) bool { return t.Language == language }) {
			root.failf("the lesson has a text in %s already", language)
		}
		text := lesson.Text{Language: language, Chapter: keys["chapter"].text(), Labels: d.readLabels(keys["labels"])}
		if p.read(&text); p.err != nil {
			return d.Lesson, p.err
		}
		d.Texts, files = append(d.Texts, text), append(files, p.file)
	}
	check(d)
	for _, f := range files {
		if f.err != nil {
			return d.Lesson, f.err
		}
	}
	return d.Lesson, nil
}

var frontMatter = regexp.MustCompile(`(?s)\A\s*---[ \t]*(\n.*?)??\n---[ \t]*(?:\n|\z)`)

// split gives the prose its source, and returns the front matter if its format is known.
func (f folder) split(name string, p *prose) value {
	root := value{place: place{p.file, 1}}
	text, err := f.text(name)
	found := frontMatter.FindStringSubmatch(text)
	switch {
	case err != nil:
		p.err = fmt.Errorf("%s: %w", p.path, err)
	case found == nil:
		root.failf("a lesson begins with its settings between two lines of ---, of which the first is format: %d", Format)
	case len(found[0]) > largestFrontMatter:
		root.failf("the settings are over %d kB; move the scenario's into a file of its own", largestFrontMatter>>10)
	default:
		blank := func(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }
		before, _, _ := strings.Cut(text, "---")
		root, p.source = p.readYAML(blank(before)+found[1]), []byte(blank(found[0])+text[len(found[0]):])
		entries := root.entries()
		if i := slices.IndexFunc(entries, func(v value) bool { return v.key == "format" && v.given() }); i < 0 {
			root.failf("add format: %d, which says how to read the file", Format)
		} else if format := entries[i].whole(1, 1000, Format); format > Format {
			entries[i].failf("this lesson has format %d and this synclab reads format %d; use a newer synclab", format, Format)
		}
	}
	return root
}

func (f folder) text(name string) (string, error) {
	if info, err := fs.Stat(f.files, name); err == nil && !info.Mode().IsRegular() {
		return "", errors.New("not a file")
	}
	opened, err := f.files.Open(name)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, largestFile+1))
	if err != nil {
		return "", err
	} else if len(data) > largestFile {
		return "", fmt.Errorf("over %d kB, which is too large for a lesson", largestFile>>10)
	}
	text, err := scenario.Decode(data)
	if err != nil || strings.ContainsRune(text, '\ufffd') {
		return "", errors.New("not UTF-8; save the lesson in that encoding")
	}
	return norm.NFC.String(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)), nil
}

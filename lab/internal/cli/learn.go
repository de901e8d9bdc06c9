//go:build !js

package cli

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/clients/web"
	"github.com/synclab-dev/synclab/internal/scenario"
)

func learnCommand() *cobra.Command {
	var (
		page     pageFlags
		list     bool
		language string
	)
	cmd := &cobra.Command{
		Use:   "learn [LESSON|DIR|FILE]",
		Short: "Open the lessons in a browser: the game loop, and keeping in sync",
		Long: `Serve lessons in which you guess, see a mistake and switch on its cure. The first
line of output is the address to open. LESSON is a name or a number from --list.
DIR is a folder of your own lessons, and FILE one of them.`,
		Example: `  synclab learn
  synclab learn spear --lang ko
  synclab learn docs/examples/lessons
  synclab learn --export site`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return errors.New("name one lesson, folder or file; for one lesson of a folder, give its file")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			lessons, opening, err := findLessons(strings.Join(args, ""))
			if err != nil {
				return err
			}
			address := url.Values{}
			if opening != "" {
				address.Set("lesson", opening)
			}
			if language != "" {
				if known := lessons.Languages(); !slices.Contains(known, language) {
					return fmt.Errorf("--lang: %w", scenario.Unknown("language", language, known))
				}
				address.Set("lang", language)
			}
			if list && page.export != "" {
				return errors.New("--list only names the lessons; leave --export out")
			} else if list {
				listLessons(cmd, lessons, language)
				return nil
			}
			start := web.Start{Program: programName(), Address: url.Values{"scenario": {frontDoor()}}.Encode(), Lessons: lessons}
			return page.open(cmd, start, strings.TrimSuffix("learn.html#"+address.Encode(), "#"))
		},
	}
	page.addTo(cmd)
	cmd.Flags().BoolVar(&list, "list", false, "check the lessons, print their numbers, names and titles, and exit")
	cmd.Flags().StringVar(&language, "lang", "", "open in the `LANGUAGE` with this code, such as en or ko (default: the browser's)")
	return cmd
}

// findLessons also returns the name of the one to open on, if any. A built-in's name wins over a folder's.
func findLessons(word string) (lessons web.Lessons, opening string, err error) {
	lessons = web.BuiltinLessons()
	names := lessons.Names()
	number, notNumber := strconv.Atoi(word)
	info, notFile := os.Stat(word)
	switch {
	case word == "" || slices.Contains(names, word):
		return lessons, word, nil
	case notNumber == nil && number >= 1 && number <= len(names):
		return lessons, names[number-1], nil
	case notFile == nil && info.IsDir():
		lessons, err = web.ReadLessons(word, catalog())
		return lessons, "", err
	case notFile == nil:
		if opening = web.LessonIn(filepath.Base(word)); opening == "" {
			return nil, "", fmt.Errorf("%s is no lesson, which is a file that ends in .md; to watch a scenario, use `synclab web`", word)
		}
		lessons, err = web.ReadLessons(filepath.Dir(word), catalog())
		return lessons, opening, err
	case notNumber == nil:
		return nil, "", fmt.Errorf("there is no lesson %d; they go from 1 to %d", number, len(names))
	case strings.ContainsAny(word, `./\`):
		return nil, "", fmt.Errorf("%s: %w; give a folder of lessons, or a name that `synclab learn --list` prints", word, errors.Unwrap(notFile))
	}
	return nil, "", scenario.Unknown("lesson", word, names)
}

func listLessons(cmd *cobra.Command, lessons web.Lessons, language string) {
	width := 0
	for _, name := range lessons.Names() {
		width = max(width, len([]rune(name)))
	}
	for i, l := range lessons {
		say(cmd.OutOrStdout(), fmt.Sprintf("%2d  ", i+1), fmt.Sprintf("%-*s  %s", width, l.Name, l.In(language).Title))
	}
}

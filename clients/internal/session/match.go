package session

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/synclab-dev/synclab/clients/internal/remote"
	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
	"github.com/synclab-dev/synclab/netcode"
)

// request is the part of a page's address that decides a match.
type request struct {
	// Scenario names a built-in or the one that the command line gave. Text, unless it is nil, takes its place.
	Scenario string
	Text     *string
	Preset   string
	// Sets are as for --set.
	Sets   []string
	Seed   string
	Models []string
	// Recording, unless it is empty, is watched instead.
	Recording string
	// Of a large match, the screens of Sides are watched, up to a time. With 0 that is its preview.
	Sides []game.Seat
	UpTo  remote.Millis
}

// plan is a request that has been checked.
type plan struct {
	request
	// text is that of the scenario before the preset and the sets.
	text     string
	scenario *scenario.Scenario
	models   []netcode.Model
	seed     uint64
}

func (s *Session) textOf(r request) (string, error) {
	switch {
	case r.Text != nil:
		return *r.Text, nil
	case r.Scenario == s.start.Name && s.start.Text != "":
		return s.start.Text, nil
	}
	text, err := s.catalog.BuiltinText(r.Scenario)
	if err != nil && strings.ContainsAny(r.Scenario, `./\`) {
		err = errors.New("a link cannot open a file; name it on the command line, or drop it on this page")
	}
	return string(text), err
}

func (s *Session) plan(r request) (p plan, err error) {
	if p.request = r; len(r.Sets) > mostSets {
		return p, fmt.Errorf("a link may change at most %d values", mostSets)
	}
	if p.seed, err = strconv.ParseUint(cmp.Or(r.Seed, "1"), 10, 64); err != nil {
		return p, errors.New("the seed must be a whole number that is not negative")
	}
	if p.text, err = s.textOf(r); err != nil {
		return p, err
	}
	var overrides []scenario.Override
	if r.Preset != "" {
		overrides = append(overrides, scenario.Override{Path: "preset", Value: r.Preset})
	}
	for _, set := range r.Sets {
		path, value, _ := strings.Cut(set, "=")
		overrides = append(overrides, scenario.Override{Path: strings.TrimSpace(path), Value: value, Origin: path})
	}
	if p.scenario, err = scenario.Parse(p.fileName(), []byte(p.text), s.catalog, overrides...); err != nil {
		return p, withKeyOnce(err)
	}
	if p.models, err = s.catalog.Pick(r.Models); err != nil {
		return p, err
	}
	return p, checkSize(p.scenario)
}

// withKeyOnce is for an error that begins with an override's origin and then its key, which in a page are often the same.
func withKeyOnce(err error) error {
	if origin, rest, _ := strings.Cut(err.Error(), ": "); strings.HasPrefix(rest, origin+": ") {
		return errors.New(rest)
	}
	return err
}

// fileName is that under which the page saves the text.
func (p *plan) fileName() string {
	name := filepath.Base(cmp.Or(p.Scenario, "scenario"))
	return strings.TrimSuffix(name, filepath.Ext(name)) + ".yaml"
}

// needsFile reports whether a command needs the text saved first.
func (s *Session) needsFile(p plan) bool {
	return p.Text != nil || p.Scenario == s.start.Name && s.start.Text != "" && !s.start.InFile
}

// arguments are those with which a command plays the same matches.
func (s *Session) arguments(p plan) string {
	words := []string{p.Scenario, "--model", strings.Join(netcode.Names(p.models), ",")}
	if s.needsFile(p) {
		words[0] = p.fileName()
	}
	if strings.HasPrefix(words[0], "-") {
		words[0] = "./" + words[0]
	}
	if p.Preset != "" {
		words = append(words, "--preset", p.Preset)
	}
	for _, set := range p.Sets {
		// A command refuses a setting that none of its models reads.
		path, _, _ := strings.Cut(set, "=")
		_, name, isSetting := strings.Cut("."+path, ".netcode.")
		reads := func(m netcode.Model) bool {
			return slices.ContainsFunc(m.Settings, func(s game.Setting) bool { return s.Name == name })
		}
		if !isSetting || slices.ContainsFunc(p.models, reads) {
			words = append(words, "--set", set)
		}
	}
	if p.seed != 1 {
		words = append(words, "--seed", strconv.FormatUint(p.seed, 10))
	}
	return shellescape.QuoteCommand(words)
}

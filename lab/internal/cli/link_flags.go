package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/synclab-dev/synclab/internal/scenario"
)

// linkKeys are the flags that set one value of a link.
var linkKeys = [...]struct{ name, help string }{
	{"ping", "mean round trip, as a `TIME`"},
	{"jitter", "deviation of each one-way delay, as a `TIME`"},
	{"loss", "packets lost in each direction, as a `PERCENT`"},
}

// traceKeys are the flags that say how to read the files of --link.
var traceKeys = [...]struct{ name, key, help string }{
	{"trace-column", "column", "the table's column of round trips, by `NAME` or number"},
	{"trace-time-column", "time_column", "the table's column of times, by `NAME` or number"},
	{"trace-interval", "interval", "the `TIME` between the recording's probes, if it does not say"},
}

// linkFlags describe links. Each takes one value for all of them, or a list with one each.
type linkFlags struct {
	links  []string
	values [len(linkKeys)][]string
	trace  [len(traceKeys)]string
}

// addTo ends the help of each flag that takes a list with listHelp.
func (f *linkFlags) addTo(cmd *cobra.Command, listHelp string) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.links, "link", nil, "a `LINK`: a ping log, a table, or "+strings.Join(scenario.Profiles(), ", ")+listHelp)
	for i, key := range linkKeys {
		flags.StringArrayVar(&f.values[i], key.name, nil, key.help+listHelp)
	}
	for i, key := range traceKeys {
		flags.StringVar(&f.trace[i], key.name, "", key.help)
	}
}

// listFlag is one use of a flag that takes a list. Its key is empty for --link.
type listFlag struct {
	origin, key string
	values      []string
}

// lists puts --link first, so that --ping and the like adjust it.
func (f *linkFlags) lists() (lists []listFlag) {
	for _, given := range f.links {
		lists = append(lists, listFlag{"--link " + given, "", splitLinks(given)})
	}
	for i, key := range linkKeys {
		for _, given := range f.values[i] {
			lists = append(lists, listFlag{"--" + key.name + " " + given, key.name, strings.Split(given, ",")})
		}
	}
	return lists
}

// splitLinks keeps whole a file whose name has a comma, and keys and values in braces.
func splitLinks(given string) (links []string) {
	isFile := func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	}
	if links = []string{given}; !isFile(given) {
		links = scenario.SplitList(given)
	}
	for i, link := range links {
		if strings.IndexAny(link, `[{"'`) == 0 && isFile(link) {
			links[i] = "./" + link // Or it would be read as YAML.
		}
	}
	return links
}

// overrides returns those for one of several links, with paths that start at prefix.
func (f *linkFlags) overrides(prefix string, index int) (all []scenario.Override) {
	for _, list := range f.lists() {
		value := list.values[index%len(list.values)]
		all = append(all, scenario.Override{Path: strings.TrimSuffix(prefix+"."+list.key, "."), Value: value, Origin: list.origin})
		for i, key := range traceKeys {
			if list.key == "" && f.trace[i] != "" && namesFile(value) {
				// In quotes, since a column's name may start as YAML does.
				all = append(all, scenario.Override{Path: prefix + ".trace." + key.key, Value: fmt.Sprintf("%q", f.trace[i]), Origin: "--" + key.name + " " + f.trace[i]})
			}
		}
	}
	return all
}

func namesFile(link string) bool {
	return !slices.Contains(scenario.Profiles(), link) && link != "none" && !strings.HasPrefix(link, "{")
}

// check says whether the flags fit that many links, which messages call what.
func (f *linkFlags) check(count int, what string) error {
	hasFile := false
	for _, list := range f.lists() {
		if len(list.values) != 1 && len(list.values) != count {
			return fmt.Errorf("%s: %d values for %s", list.origin, len(list.values), what)
		}
		hasFile = hasFile || list.key == "" && slices.ContainsFunc(list.values, namesFile)
	}
	if f.trace != [len(traceKeys)]string{} && !hasFile {
		return errors.New("the --trace flags say how to read the file of --link, and there is none; in a scenario, write trace: {file: ..., column: ...}")
	}
	return nil
}

// standalone makes links for a command that has no scenario. The paths of sets are a link's keys.
func (f *linkFlags) standalone(cmd *cobra.Command, count int, sets []string) (links []scenario.Link, err error) {
	extra, err := parseSets(sets, "burst=200ms")
	if err != nil {
		return nil, err
	}
	for i := range count {
		link, err := scenario.ParseLink(append(f.overrides("link", i), extra...)...)
		if err != nil {
			return nil, err
		}
		links = append(links, link)
	}
	warnOfDoubts(cmd, links)
	return links, nil
}

const linkSetHelp = "set any key of the link, as `KEY=VALUE`: burst=200ms, distribution=pareto, up.rate=1Mbit"

// warnOfDoubts says what had to be assumed about each trace.
func warnOfDoubts(cmd *cobra.Command, links []scenario.Link) {
	var said []string
	for _, link := range links {
		for _, recording := range link.Recordings() {
			for _, doubt := range recording.Doubts {
				if doubt = recording.Name + ": " + doubt; !slices.Contains(said, doubt) {
					said = append(said, doubt)
					warn(cmd, doubt)
				}
			}
		}
	}
}

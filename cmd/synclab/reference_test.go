package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/internal/scenario"
)

const (
	referenceFolder = "docs/reference"
	regenerate      = "go test ./cmd/synclab -run Reference -update"
)

// referencePage is a page of the reference as it is being written.
type referencePage struct {
	strings.Builder
	t    *testing.T
	code *sourceCode
}

func TestTheReferenceIsCurrent(t *testing.T) {
	t.Parallel()
	pages := []struct {
		file, title string
		write       func(*referencePage)
	}{
		{"commands.md", "Commands and flags", writeCommands},
		{"scenario-keys.md", "Scenario keys", writeScenarioKeys},
		{"built-ins.md", "Built-in scenarios, link profiles and presets", writeBuiltIns},
		{"models.md", "Settings and counters of the models", writeModels},
		{"games.md", "Actions, rules and bots of the games", writeGames},
		{"metrics.md", "Metrics", writeMetrics},
		{"json.md", "JSON output and manifests", writeJSON},
		{"keys.md", "Keys of the windows and the page", writeKeys},
		{"limits.md", "Limits and format versions", writeLimits},
	}
	code, want := newSourceCode(t), map[string]string{}
	want["README.md"] = "# Reference\n\nThese pages are generated from the code by `" + regenerate + "`.\n\n"
	for _, page := range pages {
		p := &referencePage{t: t, code: code}
		p.say("# %s\n\n<!-- Generated from the code by `%s`. Do not edit. -->", page.title, regenerate)
		page.write(p)
		want[page.file] = strings.TrimSpace(p.String()) + "\n"
		want["README.md"] += fmt.Sprintf("- [%s](%s)\n", page.title, page.file)
	}
	folder := filepath.Join(moduleRoot, referenceFolder)
	for file, text := range want {
		if *updateGolden {
			must(t, os.MkdirAll(folder, 0o777), os.WriteFile(filepath.Join(folder, file), []byte(text), 0o666))
		} else if got, _ := os.ReadFile(filepath.Join(folder, file)); string(got) != text {
			t.Errorf("%s/%s is stale; run %s", referenceFolder, file, regenerate)
		}
	}
	files, err := os.ReadDir(folder)
	must(t, err)
	for _, file := range files {
		if want[file.Name()] == "" {
			t.Errorf("%s/%s is not generated, so it belongs with the written pages", referenceFolder, file.Name())
		}
	}
}

// say adds a paragraph.
func (p *referencePage) say(format string, args ...any) { fmt.Fprintf(p, format+"\n\n", args...) }

// table adds the rows, if there are any, under headings that commas separate.
func (p *referencePage) table(headings string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	names := strings.Split(headings, ", ")
	fmt.Fprintf(p, "| %s |\n|%s\n", strings.Join(names, " | "), strings.Repeat("---|", len(names)))
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprintf(p, "| %s ", strings.ReplaceAll(plain(cell), "|", `\|`))
		}
		p.WriteString("|\n")
	}
	p.WriteString("\n")
}

// plain puts text on one line, and keeps what is outside backticks from being read as markup.
func plain(text string) string {
	parts := strings.Split(strings.Join(strings.Fields(text), " "), "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.NewReplacer("<", `\<`, "*", `\*`).Replace(parts[i])
	}
	return strings.Join(parts, "`")
}

func inCode(names ...string) string { return "`" + strings.Join(names, "`, `") + "`" }

func capitalised(text string) string {
	first := min(1, len(text))
	return strings.ToUpper(text[:first]) + text[first:]
}

// help returns what --help says of a command, by its headings. The description has none.
func (p *referencePage) help(command ...string) map[string]string {
	said, err := exec.Command("synclab", append(command, "--help")...).Output()
	must(p.t, err)
	sections, heading := map[string]string{}, ""
	for line := range strings.Lines(string(said)) {
		if name, _ := strings.CutSuffix(line, ":\n"); slices.Contains([]string{"Usage", "Examples", "Available Commands", "Flags"}, name) {
			heading = name
		} else {
			sections[heading] += line
		}
	}
	return sections
}

// twoColumns splits the indented lines of a list in --help.
func twoColumns(text string) (rows [][]string) {
	for _, row := range regexp.MustCompile(`(?m)^ +(\S+(?: \S+)*) +(.*)$`).FindAllStringSubmatch(text, -1) {
		rows = append(rows, row[1:])
	}
	return rows
}

func writeCommands(p *referencePage) {
	root := p.help()
	p.say("%s", strings.TrimSpace(root[""]))
	p.say("`synclab COMMAND --help` prints the text below, with examples.")
	var commands []string
	var contents [][]string
	helps, users := map[string]map[string]string{}, map[string]int{}
	for _, row := range twoColumns(root["Available Commands"]) {
		name := row[0]
		if name == "help" || name == "completion" {
			contents = append(contents, []string{inCode(name), row[1]})
			continue
		}
		commands, helps[name] = append(commands, name), p.help(name)
		contents = append(contents, []string{fmt.Sprintf("[`%s`](#%[1]s)", name), row[1]})
		for _, flag := range twoColumns(helps[name]["Flags"]) {
			users[fmt.Sprint(flag)]++
		}
	}
	p.table("Command, Does", contents)

	var shared [][]string
	for _, name := range commands {
		var own [][]string
		var sharedNames []string
		for _, flag := range twoColumns(helps[name]["Flags"]) {
			switch row := []string{inCode(flag[0]), flag[1]}; {
			case flag[0] == "-h, --help":
			case users[fmt.Sprint(flag)] < 5:
				own = append(own, row)
			default:
				sharedNames = append(sharedNames, strings.Fields(flag[0])[0])
				if !slices.ContainsFunc(shared, func(listed []string) bool { return slices.Equal(listed, row) }) {
					shared = append(shared, row)
				}
			}
		}
		p.say("## %s\n\n`%s`", name, strings.TrimSpace(helps[name]["Usage"]))
		for paragraph := range strings.SplitSeq(strings.TrimSpace(helps[name][""]), "\n\n") {
			p.say("%s", plain(paragraph))
		}
		if p.table("Flag, Meaning", own); sharedNames != nil {
			p.say("It takes these [shared flags](#shared-flags): %s.", inCode(sharedNames...))
		}
	}
	p.say("## Shared flags")
	p.table("Flag, Meaning", shared)
}

func writeBuiltIns(p *referencePage) {
	p.say("## Scenarios\n\n`synclab scenarios NAME` prints one as a file.")
	var rows [][]string
	for _, name := range catalog().Builtins() {
		s, err := scenario.Load(name, catalog())
		must(p.t, err)
		models := "all"
		if len(s.Models) > 0 {
			models = inCode(s.Models...)
		}
		rows = append(rows, []string{inCode(name), s.Game.Name, models, s.Lesson})
	}
	p.table("Name, Game, Models, Shows", rows)

	p.say("## Link profiles\n\n[Their figures are assumptions](../ping-log.md#if-you-have-no-log), apart from one.")
	rows = nil
	for _, name := range scenario.Profiles() {
		s, err := scenario.Load("duel", catalog(), scenario.Override{Path: "P1.link", Value: name})
		must(p.t, err)
		entries := s.Outline()
		link := slices.IndexFunc(entries, func(e scenario.Entry) bool { return e.Key == "link" })
		rows = append(rows, []string{inCode(name), entries[link].Value})
	}
	p.table("Name, Link", rows)

	p.say("## Presets\n\n%s", plain(p.help("presets")[""]))
	for _, name := range scenario.Presets() {
		text, err := scenario.PresetText(name)
		must(p.t, err)
		p.say("### %s\n\n```yaml\n%s```", name, text)
	}
}

func settingRows(settings []game.Setting) (rows [][]string) {
	for _, s := range settings {
		initial, allowed := scenario.DescribeSetting(s)
		if s.PerPlayer {
			s.Help += " (per player)"
		}
		rows = append(rows, []string{inCode(s.Name), initial, allowed, s.Help})
	}
	return rows
}

// writeModels lists each setting and counter once, under all the models that have it.
func writeModels(p *referencePage) {
	p.say("`synclab models` prints these. A setting goes under `netcode:` in a scenario, or in `--set netcode.NAME=VALUE`. See [the models](../models.md).")
	packages := map[string][]string{
		"lockstep": {"lockstep"}, "authority": {"authority"}, "rollback": {"rollback", "authority"}, "p2p-rollback": {"rollback/p2p", "lockstep"},
	}
	var settings, counters [][]string
	owners := map[string][]string{}
	own := func(all [][]string, row []string, model string) [][]string {
		key := fmt.Sprint(row)
		if owners[key] = append(owners[key], model); len(owners[key]) > 1 {
			return all
		}
		return append(all, row)
	}
	for _, model := range models() {
		for _, row := range settingRows(model.Settings) {
			settings = own(settings, row, model.Name)
		}
		for _, name := range model.Counters {
			counters = own(counters, []string{inCode(name), p.code.commentOnName(name, packages[model.Name]...)}, model.Name)
		}
	}
	for len(settings) > 0 {
		group := owners[fmt.Sprint(settings[0])]
		inGroup := func(row []string) bool { return slices.Equal(owners[fmt.Sprint(row)], group) }
		if len(group) == len(models()) {
			p.say("## Every model")
		} else {
			p.say("## %s", strings.Join(group, ", "))
		}
		p.table("Setting, Default, Values, Meaning", slices.DeleteFunc(slices.Clone(settings), func(row []string) bool { return !inGroup(row) }))
		settings = slices.DeleteFunc(settings, inGroup)
	}
	for i, row := range counters {
		counters[i] = []string{row[0], strings.Join(owners[fmt.Sprint(row)], ", "), row[1]}
	}
	p.say("## Counters")
	p.table("Counter, Models, Meaning", counters)
}

func writeGames(p *referencePage) {
	p.say("`synclab games` prints these. Actions go in scripts, rules under `rules:`, and traits under a player's `bot:`.")
	for _, g := range catalog().Games {
		p.say("## %s\n\n%s. See [its page](../games/%[1]s.md).", g.Name, capitalised(g.Summary))
		var actions, figures [][]string
		for _, action := range g.Actions {
			takes := "true"
			if action.Aimed {
				takes = "a point or a name"
			} else if len(action.Choices) > 0 {
				takes = strings.Join(action.Choices, ", ")
			}
			actions = append(actions, []string{inCode(action.Name), takes, action.Help})
		}
		p.table("Action, Takes, Meaning", actions)
		p.table("Rule, Default, Values, Meaning", settingRows(g.Rules))
		for _, bot := range g.Bots {
			p.say("The bot `%s` %s.", bot.Name, bot.Summary)
			p.table("Trait, Default, Values, Meaning", settingRows(bot.Traits))
		}
		for _, name := range g.Figures {
			figures = append(figures, []string{inCode(name), p.code.commentOnName(name, "game/"+g.Name)})
		}
		if p.table("Figure, Meaning", figures); len(g.Corruptible) > 0 {
			p.say("A fault may corrupt %s.", inCode(g.Corruptible...))
		}
	}
}

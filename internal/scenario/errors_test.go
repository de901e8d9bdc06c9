package scenario

import (
	"fmt"
	"strings"
	"testing"
)

func TestErrorsNameThePlaceAndTheCure(t *testing.T) {
	// Each text follows a first line that has the players, unless it has its own.
	for _, c := range []struct{ text, want string }{
		{"tick_rat: 30", `:2: unknown key "tick_rat"; did you mean tick_rate?`},
		{"speed: 30", `:2: unknown key "speed" here; it belongs under rules`},
		{"zzz: 30", `:2: unknown key "zzz"; use format, name,`},
		{"tick_rate: 4", ":2: tick_rate: 4 is out of range; use 5 to 128"},
		{"tick_rate: 59.9", `:2: tick_rate: found "59.9"; write a whole number`},
		{"tick_rate:", ":2: tick_rate: found nothing"},
		{"duration: 60", ":2: duration: 60 is out of range; use 200ms to 1h (a bare time is in milliseconds)"},
		{"duration: 1e99s", ":2: duration: 1e99s is out of range"},
		{"duration: 1,5s", `:2: duration: found "1,5s"; write a time such as`},
		{"duration: .inf", `:2: duration: found ".inf"`},
		{"duration: 1s\nduration: 2s", "already defined"},
		{"novelty: 1\nformat: 2", ":3: format: this file has format 2 and this synclab reads format 1; use a newer"},
		{"models: [lockstpe]", `:2: models.1: unknown model "lockstpe"; did you mean lockstep?`},
		{"rules: 3", `:2: rules: found "3"; write keys and values`},
		{"rules: {speed: 0}", ":2: rules.speed: 0 is out of range; use 1 to 100000"},
		{"tick_rate:30", ":2: not valid YAML: non-map value is specified; write key: value, with a space after the colon"},
		{"tick_rate = 30", "write key: value"},
		{"lesson: Lag: a study", "put text that has a colon in quotes"},
		{"```", "remove the lines of backticks"},
		{"map: |\n  . #\n  . .", ":2: map: row 1 has ' '; use '.' for floor"},
		{"map:\n  ..\n  ..\n  #.", "write a list of rows in quotes"},
		{"name: " + strings.Repeat("x", 81), "use at most 80 characters"},
		{"name: \"a\\u202eb\"", "no control characters"},
		{"expect: {P1.hp: 10}", "put it under one, or under all"},
		{"rules: {radius: 1,5}", "write decimals with a point"},
		{"rules: {poison: {every: 0}}", ":2: rules.poison.every: 0 is out of range"},
		{"netcode:\n  max_rewnd: 1", `:3: netcode: unknown key "max_rewnd"; did you mean max_rewind?`},
		{"netcode: {input_delay: soon}", "80ms or 1.5s, or auto"},
		{"netcode: {max_rewind: auto}", `netcode.max_rewind: found "auto"`},
		{"netcode: {clock_sync: hard}", `unknown value "hard"; use steer, snap or free`},
		{"netcode: {resend: 2}", "write true or false"},
		{`map: ["..", "."]`, ":2: map: row 2 has 1 tiles"},
		{"map:\n  - ..\n  - #.", "a bare # starts a comment"},
		{"monsters: [{name: rat}]", ":2: monsters.1: a monster needs a route"},
		{"monsters: [{name: P1, route: [[0, 0]]}]", `monsters.1.name: "P1" is taken`},
		{"faults: [{at: 1, node: P1}]", "faults.1: a fault needs exactly one of"},
		{"faults: [{at: 1, for: 1, node: P1, outage: up, freeze: true}]", "exactly one of"},
		{"faults: [{for: 1, node: P1, outage: up}]", "needs a time"},
		{"faults: [{at: 1, for: 1, outage: up}]", "needs a node"},
		{"faults: [{at: 1, node: P1, hold: up}]", "needs a length"},
		{"faults: [{at: 1, for: 1, node: P3, hold: up}]", `faults.1.node: unknown name "P3"; use P1, P2 or server`},
		{"faults: [{at: 1, node: server, corrupt: hp}]", "name a player for this fault"},
		{"faults: [{at: 1, for: 1, node: P1, corrupt: hp}]", "remove for"},
		{"faults: [{at: 1, for: 1, over: 1, node: P1, freeze: true}]", "remove over"},
		{"faults: [{at: 1, node: P1, link: {}}]", "changes nothing"},
		{"expect: {autority: {ticks: 1}}", "did you mean authority?"},
		{"expect: {all: {P1.hit_taken: 1}}", "did you mean hits_taken?"},
		{"expect: {all: {P3.x: 1}}", `unknown player "P3"; use P1 or P2`},
		{"expect: {all: {hits_taken: 1}}", "as in P1.hits_taken"},
		{"expect: {all: {dropped_ticks: 1}}", "expect it under authority"},
		{"expect: {all: {ticks: many}}", "write a number, a range"},
		{"expect: {all: {ticks: NaN}}", "write a number, a range"},
		{"expect: {all: {ticks: 5..1}}", "put the lower end first"},
		{"expect:\n  all:\n    ticks: >=1", "put a bound in quotes"},
		{"name: \"a\\e[2J\"", `found "a\x1b[2J"; write one line`},
		{"name: caf\xe9", "save the file as UTF-8"},
		{"name: *missing", ":2: no anchor"},
		{"name: !!str x", ":2: a scenario has no YAML tags"},
		{"rules: {hp: 1", ":2: not valid YAML"},
		{"rules:\n\thp: 1", "indent with spaces"},
		{"---\nname: b", ":3: a second YAML document"},
		{"name: " + strings.Repeat("[", 100), "nested too deeply"},
		{"name: \x00", "not a text file"},
		{strings.Repeat("# long\n", 200_000), "too large"},
		{"players: [{}]", ":1: players: a scenario needs 2 to 128 players and this has 1"},
		{"players: [" + strings.Repeat("{},", 129) + "]", "has 129 items; keep at most 128"},
		{"players:\n- {}\n- link:\n    ping: -5", ":4: P2.link.ping: -5 is out of range; use 0s to 10s"},
		{"players: [{}, {link: {loss: 101%}}]", "use 0% to 100%"},
		{"players: [{}, {ping: 5}]", "it belongs under link"},
		{"players: [{}, {clock: {drift: -60}}]", "use -50% to 100%"},
		{"players: [{name: P2}, {}]", `"P2" is taken`},
		{"players: [{name: all}, {}]", "choose a different name"},
		{"players: [{}, {start: [0, 1001]}]", "P2.start: [0, 1001] is outside the field; use a point from [0, 0] to [1000, 1000]"},
		{"players: [{}, {start: [100, 0]}]\nmap: ['.#']", "is in a wall; the nearest floor tile is centred on [0, 0]"},
		{"players: [{}, {start: [1]}]", "write a point as [x, y]"},
		{"players: [{}, {joins: 2s, leaves: 1s}]", "use a time after 2s"},
		{"players: [{}, {joins: 2s, script: [{at: 1s, stop: true}]}]", "before the player joins"},
		{"players: [{}, {bot: {}, script: [{at: 1s, stop: true}]}]", "a script or a bot, not both"},
		{"players: [{}, {bot: {near: 800}}]", "lower near or raise far"},
		{"players: [{}, {script: [{at: 1s}]}]", "P2.script.1: a press needs at and one of"},
		{"players: [{}, {script: [{at: 1s, throw: p1}]}]", "did you mean P1?"},
	} {
		text := c.text
		if !strings.HasPrefix(text, "players:") {
			text = twoPlayers + text
		}
		_, err := Parse("test.yaml", []byte(text), testCatalog())
		if err == nil || !strings.HasPrefix(err.Error(), "test.yaml:") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.80q\n got %v\nwant %s", c.text, err, c.want)
		}
	}
}

func TestFilesWithNoPlayers(t *testing.T) {
	for text, want := range map[string]string{
		"": "players is required", "# only this\n": "players is required", "- a": "found a list",
		"name: x": "this has 0", "playrs: [{}, {}]": "did you mean players?",
	} {
		if _, err := Parse("test.yaml", []byte(text), testCatalog()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestAliasesCannotMultiplyWithoutEnd(t *testing.T) {
	text := "a0: &a0 [x, x]\n"
	for i := range 60 {
		text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	if _, err := Parse("test.yaml", []byte(text), testCatalog()); err == nil || !strings.Contains(err.Error(), "aliases") {
		t.Errorf("got %v", err)
	}
}

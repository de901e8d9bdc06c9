package scenario

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game/spear"

	"golang.org/x/text/encoding/unicode"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netcode"
	"github.com/synclab-dev/synclab/netsim"
)

const (
	ms         = time.Millisecond
	twoPlayers = "players: [{}, {}]\n"
)

func sampleText(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/format1.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestFormat1KeepsItsMeaning(t *testing.T) {
	arena, err := game.ParseArena([]string{".....", "..#..", "....."})
	if err != nil {
		t.Fatal(err)
	}
	want := &Scenario{
		Name: "sample", Lesson: "Everything at once: a sample.", Models: []string{"lockstep", "authority"},
		Duration: 12 * time.Second, TickRate: 30, FrameRate: 144, TickCost: 2 * ms, Arena: arena, SwapSeats: true,
		Game: games[0], Rules: game.Values{
			"hp": {Count: 5}, "speed": {Speed: 300_000}, "radius": {Length: 20_500}, "damage": {Count: 2}, "respawn": {Time: 1500 * ms},
			"spear_speed": {Speed: 900_000}, "spear_radius": {Length: 4000}, "spear_range": {Length: 500_000}, "cooldown": {Time: 800 * ms},
			"poison": {On: true}, "poison.damage": {Count: 3}, "poison.every": {Time: 500 * ms}, "poison.for": {Time: 2000 * ms},
			"poison.cancel_on_death": {On: true},
		},
		Netcode: game.Values{
			"max_rewind": {Time: 200 * ms}, "input_delay": {Auto: true}, "resend": {},
			"clock_sync": {Choice: "snap"}, "max_catch_up": {}, "warp_distance": {Length: 40_000},
		},
		Players: []Player{
			{
				Name: "Zoë", Link: Link{Ping: 40 * ms, Jitter: 5 * ms, Loss: netsim.Percent}, Clock: Clock{-5000 * ms, 1000}, Cheat: Cheat{HoldCommands: 300 * ms, ForgeTime: -1000 * ms},
				Script: []Press{
					{50 * ms, spear.Move, 0, game.Nobody, game.Point{X: 200_000, Y: -500}},
					{1000 * ms, spear.Throw, 0, game.Nobody, game.At(400, 200)},
					{At: 2000 * ms, Action: spear.Throw, Aim: 1},
					{At: 3000 * ms, Action: spear.Stop, Aim: game.Nobody},
					{At: 3000 * ms, Action: spear.Move, Aim: 2},
				},
			},
			{
				Name: "P2", Start: game.At(400, 200), Joins: 1000 * ms, Leaves: 9000 * ms,
				Bot: &Bot{
					Kind: &games[0].Bots[0], Traits: game.Values{
						"reaction": {Time: 200 * ms}, "reaction_sd": {Time: 10 * ms}, "reaction_offset_sd": {Time: 20 * ms}, "aim_error": {Angle: 1500},
						"near": {Length: 100_000}, "far": {Length: 300_000}, "strafe_min": {Time: 100 * ms}, "strafe_mean": {Time: 600 * ms},
						"stride": {Length: 250_000}, "hesitation": {Time: 50 * ms}, "strafe": {On: true}, "dodge": {}, "cover": {On: true}, "lead_latency": {On: true},
					},
				},
			},
		},
		Monsters: []game.Monster{{Name: "rat", Route: []game.Point{game.At(0, 200), game.At(300, 200)}}},
		Faults: []Fault{
			{At: 2000 * ms, For: 500 * ms, Outage: Up},
			{At: 3000 * ms, Over: 2000 * ms, Link: &LinkChange{Ping: new(300 * ms), Loss: new(netsim.Share(0))}},
			{At: 5000 * ms, For: 100 * ms, Node: 1, Hold: Both},
			{At: 6000 * ms, For: 1000 * ms, Node: netcode.Hub, Freeze: true},
			{At: 8000 * ms, Node: 1, Corrupt: "hp"},
		},
		Expect: []Expectation{
			{Seat: netcode.Hub, Figure: "ticks", Min: 360, Max: 360, Path: "ticks", Want: "360", Place: "test.yaml:60"},
			{Model: "authority", Figure: "hits_taken", Max: 2, Path: "Zoë.hits_taken", Want: "0..2", Place: "test.yaml:61"},
		},
		settings: testCatalog().settings(),
	}
	if got := parse(t, sampleText(t)); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestTextReadsBackTheSame(t *testing.T) {
	texts := []string{sampleText(t), twoPlayers}
	for _, name := range []string{`a: b`, `"#<&>'`, "null", "true", "007", "- x", "*y", "Dr. Who", `\n`, "none", "<<", "1e3", "a,b", "👩\u200d💻"} {
		name = "'" + strings.ReplaceAll(name, "'", "''") + "'"
		texts = append(texts, "players: [{name: "+name+"}, {script: [{at: 0, throw: "+name+"}]}]")
	}
	for _, text := range texts {
		s := parse(t, text)
		again := parse(t, s.Text())
		for i := range again.Expect {
			again.Expect[i].Place = s.Expect[i].Place
		}
		if !reflect.DeepEqual(s, again) {
			t.Errorf("%s\nchanged on its way through\n%s", text, s.Text())
		}
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	clean := sampleText(t)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for form, text := range map[string]string{
		"BOM": "\ufeff" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "UTF-16": utf16,
		"CR": strings.ReplaceAll(clean, "\n", "\r"), "no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
		"one name decomposed": strings.Replace(clean, "ë", "e\u0308", 1),
		"no last newline":     strings.TrimSpace(clean), "trailing spaces": strings.ReplaceAll(clean, "\n", "  \n"),
	} {
		if !reflect.DeepEqual(parse(t, text), parse(t, clean)) {
			t.Errorf("%s: read differently", form)
		}
	}
}

func TestEquivalentSpellings(t *testing.T) {
	for _, same := range [][]string{
		{"duration: 800", "duration: 800ms", "duration: 800 ms", "duration: 0.8s", "duration: .8 S", "duration: 8e2", `duration: "0800"`, "duration: 800000us"},
		{"duration: 90s", "duration: 1.5min"},
		{"faults: [{at: 1, node: P1, link: {loss: 2}}]", "faults: [{at: 1, node: P1, link: {loss: 2 %}}]"},
		{"models: authority", "models: [authority]"},
		{"models: [lockstep, authority]", "models: lockstep, authority"},
		{"rules: {speed: 300, hp: 3}", "rules: {speed:300,hp:3}", `"rules": {"speed": 300, "hp": 3}`},
		{"", "models: all", "map: none", "rules: {poison: none}", "faults:", "rules:", "tick_rate: 60 Hz", "---"},
		{`map: ["#..", "..."]`, "map: |\n  #..\n  ..."},
	} {
		for _, text := range same[1:] {
			if got, want := parse(t, text+"\n"+twoPlayers).Text(), parse(t, same[0]+"\n"+twoPlayers).Text(); got != want {
				t.Errorf("%q differs from %q:\n%s", text, same[0], got)
			}
		}
	}
}

func TestAnchorsAndMergeKeys(t *testing.T) {
	s := parse(t, "players:\n  - link: &home {ping: 30, loss: 1}\n  - link: *home\n  - link: {ping: 90, <<: *home}\n")
	want := []Link{{Ping: 30 * ms, Loss: netsim.Percent}, {Ping: 30 * ms, Loss: netsim.Percent}, {Ping: 90 * ms, Loss: netsim.Percent}}
	for seat, player := range s.Players {
		if player.Link != want[seat] {
			t.Errorf("%s has %+v, want %+v", player.Name, player.Link, want[seat])
		}
	}
}

func TestDefaultStartsAreApartAndOnTheFloor(t *testing.T) {
	for players := 2; players <= game.MaxPlayers; players += 1 + players/32*15 {
		list := "players: [" + strings.Repeat("{}, ", players-1) + "{}]\n"
		var starts []game.Point
		for _, player := range parse(t, list).Players {
			if slices.Contains(starts, player.Start) || players <= fewPlayers && player.Start.Sub(game.At(500, 500)).Len()/(10*game.Unit) != 27 {
				t.Errorf("%d players: %s starts at %v", players, player.Name, player.Start)
			}
			starts = append(starts, player.Start)
		}
		walled := parse(t, list+`map: [".###", "####", "###."]`)
		for _, player := range walled.Players {
			if !walled.Arena.Standable(player.Start) {
				t.Errorf("%d players: %s starts in a wall", players, player.Name)
			}
		}
	}
}

func TestLoadNamesAScenarioAfterItsFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my game.yml")
	if err := os.WriteFile(path, []byte(twoPlayers), 0o600); err != nil {
		t.Fatal(err)
	}
	if s, err := Load(path, testCatalog()); err != nil || s.Name != "my game" {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestLoadSaysWhyItFoundNoScenario(t *testing.T) {
	folder := t.TempDir()
	for name, want := range map[string]string{
		"spaer":                            "did you mean spear?",
		filepath.Join(folder, "none.yaml"): "give the path of a scenario file",
		folder:                             "give the path of a scenario file",
	} {
		if _, err := Load(name, testCatalog()); err == nil || !strings.Contains(err.Error(), name) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}

func TestLoadAppliesOverridesToABuiltin(t *testing.T) {
	c := testCatalog()
	c.Metrics = append(c.Metrics, "hits", "hp", "deaths")
	s, err := Load("poison", c, Override{Path: "tick_rate", Value: "10"})
	if err != nil || s.Name != "poison" || s.Ticks() != 140 {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestEveryEmbeddedFileIsListed(t *testing.T) {
	c := testCatalog()
	files, err := os.ReadDir("../../game/spear/scenarios")
	if err != nil || len(files) != len(c.Builtins()) {
		t.Fatalf("%d files for %d names: %v", len(files), len(c.Builtins()), err)
	}
	for _, name := range c.Builtins() {
		if text, err := c.BuiltinText(name); err != nil || len(text) == 0 {
			t.Error(name, err)
		}
	}
}

func TestUnreached(t *testing.T) {
	if warnings := parse(t, sampleText(t)).Unreached(); warnings != nil {
		t.Errorf("got %q for a scenario that fits", warnings)
	}
	warnings := parse(t, sampleText(t), Override{Path: "duration", Value: "2s"}).Unreached()
	if len(warnings) != 2 || !strings.Contains(warnings[0], "Zoë's press at 3s") || !strings.Contains(warnings[1], "fault at 8s") {
		t.Errorf("got %q", warnings)
	}
}

// FuzzParse checks that any text is refused, or read into a scenario that survives Text.
func FuzzParse(f *testing.F) {
	f.Add(sampleText(f))
	f.Add("players:\n  - &a {link: {ping: 1}}\n  - {<<: *a, bot: }\nmap: |\n  ..\n")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Parse("test.yaml", []byte(text), testCatalog())
		if err != nil {
			if !strings.HasPrefix(err.Error(), "test.yaml") || strings.ContainsFunc(err.Error(), unprintable) {
				t.Errorf("unfit message %q", err)
			}
			return
		}
		if again := parse(t, s.Text()); again.Text() != s.Text() {
			t.Errorf("%s\nbecame\n%s", s.Text(), again.Text())
		}
	})
}

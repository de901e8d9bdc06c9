package scenario

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/game"
	"github.com/synclab-dev/synclab/netsim"
)

func overrides(settings string) (all []Override) {
	for setting := range strings.SplitSeq(settings, ";") {
		path, value, _ := strings.Cut(setting, "=")
		all = append(all, Override{path, value, "--set " + setting})
	}
	return all
}

func TestAnOverrideChangesOnlyWhatItNames(t *testing.T) {
	for settings, change := range map[string]func(*Scenario){
		"tick_rate=128":             func(s *Scenario) { s.TickRate = 128 },
		"tick_rate=20;tick_rate=64": func(s *Scenario) { s.TickRate = 64 },
		"rules.speed=1.5":           func(s *Scenario) { s.Rules["speed"] = game.Value{Speed: 1500} },
		"rules.poison=none": func(s *Scenario) {
			maps.Copy(s.Rules, Defaults(s.Game.Rules[len(s.Game.Rules)-5:], s.TickRate))
		},
		"netcode.max_rewind=0":       func(s *Scenario) { s.Netcode["max_rewind"] = game.Value{} },
		"netcode.timeout=1s":         func(s *Scenario) { s.Netcode["timeout"] = game.Value{Time: 1000 * ms} },
		"Zoe\u0308.ping=7":           func(s *Scenario) { s.Players[0].Link.Ping = 7 * ms },
		"P2.ping=80":                 func(s *Scenario) { s.Players[1].Link.Ping = 80 * ms },
		"players.2.link.ping=0.08s":  func(s *Scenario) { s.Players[1].Link.Ping = 80 * ms },
		"Zoë.link={jitter: 1}":       func(s *Scenario) { s.Players[0].Link = Link{Jitter: ms} },
		"P2.clock.drift=100%":        func(s *Scenario) { s.Players[1].Clock.Drift = 100 * netsim.Percent },
		"P2.start=[100, 0]":          func(s *Scenario) { s.Players[1].Start = game.At(100, 0) },
		"P2.bot=none":                func(s *Scenario) { s.Players[1].Bot = nil },
		"all.bot.reaction=1":         func(s *Scenario) { s.Players[1].Bot.Traits["reaction"] = game.Value{Time: ms} },
		"Zoë.script.1.at=60":         func(s *Scenario) { s.Players[0].Script[0].At = 60 * ms },
		"faults.1.for=1":             func(s *Scenario) { s.Faults[0].For = ms },
		"faults=[]":                  func(s *Scenario) { s.Faults = nil },
		"Zoë.script=none;Zoë.bot={}": func(s *Scenario) { s.Players[0].Script, s.Players[0].Bot = nil, s.NewBot(&s.Game.Bots[0]) },
		"all.loss=2":                 func(s *Scenario) { s.Players[0].Link.Loss, s.Players[1].Link.Loss = 20_000, 20_000 },
		"Zoë.name=Dr. No":            func(s *Scenario) { s.Players[0].Name, s.Expect[1].Path = "Dr. No", "Dr. No.hits_taken" },
	} {
		original, want := parse(t, sampleText(t)), parse(t, sampleText(t))
		got, err := original.With(testCatalog(), overrides(settings)...)
		if !reflect.DeepEqual(original, want) {
			t.Errorf("%s changed the original", settings)
		}
		if change(want); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v\ngot  %+v\nwant %+v", settings, err, got, want)
		}
	}
}

func TestOverrideErrorsNameTheFlagAndTheCure(t *testing.T) {
	s := parse(t, sampleText(t))
	for setting, want := range map[string]string{
		"P2.pnig=1":        "did you mean ping?",
		"P2.drift=1":       "it belongs under clock",
		"P2.ping=-1":       "P2.link.ping: -1 is out of range",
		"P2.ping=":         "write a time",
		"P2=1":             "as in P2.ping",
		"P3.ping=1":        `unknown player "P3"; use Zoë, P2 or all`,
		"ping=1":           "as in Zoë.ping or all.ping",
		"max_rewind=0":     "it belongs under netcode",
		"rule.speed=1":     "did you mean rules?",
		"rules.sped=1":     "did you mean speed?",
		"=1":               "unknown key",
		"tick_rate.x=1":    "end the path before that",
		"faults.9.at=1":    "use a number from 1 to 5",
		"P2.script.1.at=1": "give the whole list",
		"P2.start=[1":      "not valid YAML",
		`map=["."]`:        "P2.start: [400, 200] is outside the field",
		"Zoë.bot.near=1":   "not both",
	} {
		_, err := s.With(testCatalog(), overrides(setting)...)
		if err == nil || !strings.Contains(err.Error(), "--set "+setting+": ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", setting, err, want)
		}
	}
}

func TestExpectForms(t *testing.T) {
	inf := math.Inf(1)
	for text, want := range map[string][2]float64{
		"P1.x: -3": {-3, -3}, "P1.x: -1.5..2": {-1.5, 2}, "P1.x: [1, 2]": {1, 2},
		"P1.x: <=2": {-inf, 2}, `P1.x: ">= 2"`: {2, inf},
		"P1.x: <2": {-inf, math.Nextafter(2, 0)}, `P1.x: ">2"`: {math.Nextafter(2, 3), inf},
		"P1.response_ms.p99: 80..0.2s": {80, 200}, "P2.damage_share: 0.25..50%": {0.25, 0.5}, "P1.resyncs: 1": {1, 1},
	} {
		if e := parse(t, twoPlayers+"expect: {all: {"+text+"}}").Expect[0]; e.Min != want[0] || e.Max != want[1] {
			t.Errorf("%s: got %v to %v, want %v", text, e.Min, e.Max, want)
		}
	}
}

func TestAxes(t *testing.T) {
	s := parse(t, twoPlayers)
	for spec, want := range map[string]Axis{
		"P2.ping=20:100:40":           {"P2.ping", "ms", []AxisValue{{"20ms", "20", 20, true}, {"60ms", "60", 60, true}, {"100ms", "100", 100, true}}},
		"P2.ping=0.5s:1.2s:500":       {"P2.ping", "ms", []AxisValue{{"500ms", "500", 500, true}, {"1s", "1000", 1000, true}}},
		"all.loss=0.1:0.3:0.1":        {"all.loss", "%", []AxisValue{{"0.1%", "0.1", 0.1, true}, {"0.2%", "0.2", 0.2, true}, {"0.3%", "0.3", 0.3, true}}},
		"netcode.input_delay=auto,1s": {"netcode.input_delay", "ms", []AxisValue{{"auto", "auto", 0, false}, {"1s", "1000", 1000, true}}},
		"netcode.input_delay=0:2f:2f": {"netcode.input_delay", "f", []AxisValue{{"0f", "0", 0, true}, {"2f", "2", 2, true}}},
		"netcode.input_delay=2f,0":    {"netcode.input_delay", "f", []AxisValue{{"2f", "2", 2, true}, {"0", "0", 0, true}}},
		"netcode.input_delay=10,6f":   {"netcode.input_delay", "ms", []AxisValue{{"10", "10", 10, true}, {"6f", fmt.Sprint(6000 / s.TickRate), 6000 / float64(s.TickRate), true}}},
		"P1.start=[0,0], [5,5]":       {"P1.start", "", []AxisValue{{"[0,0]", "[0,0]", 0, false}, {"[5,5]", "[5,5]", 0, false}}},
	} {
		if got, err := ParseAxis(s, testCatalog(), spec); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", spec, got, err)
		}
	}
	for spec, want := range map[string]string{
		"P2.ping": "write PATH=FROM:TO:STEP", "P2.ping=1:2": "a range is FROM:TO:STEP", "P2.ping=1:9:0": "above 0",
		"P2.ping=9:1:1": "runs backwards", "P2.ping=0:10s:1us": "over 1000 values", "P2.ping=1s,1000": "comes twice",
		"P2.ping=1,,2": "write a time", "tick_rate=20:200:20": "use 5 to 128", "P2.pnig=1": "did you mean ping?",
		"netcode.input_delay=auto:9:1": "cannot end a range", "netcode.input_delay=2f:100:20": "all of a range in ticks",
	} {
		if _, err := ParseAxis(s, testCatalog(), spec); err == nil || !strings.Contains(err.Error(), spec) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", spec, err, want)
		}
	}
}

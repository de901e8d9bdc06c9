package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synclab-dev/synclab/netsim"
)

const smallTable = "time (ms),rtt\n0,30\n200,\n400,90\n600,60\n"

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// linkOf reads the first player's link, changes it by KEY=VALUE, and checks that it survives Text.
func linkOf(t *testing.T, text string, sets ...string) Link {
	t.Helper()
	var overrides []Override
	for _, set := range sets {
		key, value, _ := strings.Cut(set, "=")
		overrides = append(overrides, Override{Path: "P1." + key, Value: value})
	}
	s := parse(t, "players: [{link: "+text+"}, {}]", overrides...)
	if again := parse(t, s.Text()); again.Text() != s.Text() || byValue(again.Players[0].Link) != byValue(s.Players[0].Link) {
		t.Errorf("%s\nbecame\n%s", s.Text(), again.Text())
	}
	return s.Players[0].Link
}

// byValue has the probes in place of the pointers to them.
func byValue(l Link) string {
	var probes []string
	for _, r := range []*Replay{&l.Trace, &l.Up.Trace, &l.Down.Trace} {
		if r.Recording != nil {
			probes, r.Recording = append(probes, r.Name, r.Pack()), nil
		}
	}
	return fmt.Sprint(l, probes)
}

func TestEveryKeyOfALinkReachesNetsim(t *testing.T) {
	link := linkOf(t, `{ping: 80, jitter: 5, distribution: pareto, ordered: true, loss: 2, burst: 0.2s, duplicate: 1%, rate: 2 Mbit/s, queue: 100,
		up: {delay: 10, rate: 500, ordered: false, loss: 0}}`)
	down := netsim.Conditions{
		Delay: 40 * ms, Jitter: 5 * ms, Distribution: netsim.Pareto, Ordered: true,
		Loss: 2 * netsim.Percent, Burst: 200 * ms, Duplicate: netsim.Percent, Rate: 2_000_000, Queue: 100 * ms,
	}
	up := down
	up.Delay, up.Rate, up.Ordered, up.Loss = 10*ms, 500_000, false, 0
	if link.Conditions(Up) != up || link.Conditions(Down) != down || link.Ping != 50*ms {
		t.Errorf("got %+v", link)
	}
}

func TestLinksThatMeanTheSameAreEqual(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.csv", smallTable)
	for _, c := range []struct {
		link string
		sets []string
		same string
	}{
		{"fibre", nil, "{ping: 12, jitter: 0.5}"},
		{"{loss: 1, profile: fibre}", nil, "{ping: 12, jitter: 0.5, loss: 1}"},
		{"{up: {delay: 20}, down: {delay: 20}}", nil, "{ping: 40}"},
		{"{rate: none, burst: 0, trace: none, up: none}", nil, "none"},
		{"{ping: 0.003, up: {loss: 1}}", nil, "{ping: 0.002, up: {loss: 1}}"},
		{"a.csv", nil, "{trace: {file: a.csv}, ping: 60}"},
		{"{down: {trace: a.csv}}", nil, "{up: {delay: 0}, down: {trace: a.csv, delay: 30}}"},
		{"{trace: a.csv, up: {trace: none, delay: 5}}", []string{"up=none", "ping=60"}, "a.csv"},

		{"{ping: 200, loss: 3}", []string{"link=fibre", "ping=30"}, "{ping: 30, jitter: 0.5}"},
		{"awful", []string{"profile=fibre"}, "fibre"},
		{"{up: {delay: 5, loss: 1}, down: {delay: 9}}", []string{"ping=80", "loss=2"}, "{ping: 80, loss: 2}"},
		{"{ping: 200}", []string{"up.delay=10", "down.delay=90"}, "{up: {delay: 10}, down: {delay: 90}}"},
		{"{ping: 200, jitter: 9, loss: 3, rate: 900}", []string{"trace=a.csv"}, "{trace: a.csv, rate: 900}"},
		{"{ping: 200}", []string{"trace=none"}, "{ping: 200}"},
		{"a.csv", []string{"trace.start=300", "loss=1"}, "{trace: {file: a.csv, start: 0.3s}, loss: 1}"},
		{"none", []string{"link=a.csv", "trace.interval=1s"}, "{trace: {file: a.csv, interval: 1s}}"},
	} {
		if got, want := byValue(linkOf(t, c.link, c.sets...)), byValue(linkOf(t, c.same)); got != want {
			t.Errorf("%s with %v:\n got %s\nwant %s", c.link, c.sets, got, want)
		}
	}
}

func TestEveryProfileIsADifferentLink(t *testing.T) {
	var links []Link
	for _, name := range []string{"lan", "fibre", "wifi", "lte", "satellite", "intercontinental", "awful"} {
		link := linkOf(t, name)
		if link.Ping == 0 || slices.Contains(links, link) {
			t.Errorf("%s is %+v", name, link)
		}
		links = append(links, link)
	}
}

func TestAPingMovesATrace(t *testing.T) {
	path := writeFile(t, filepath.Join(t.TempDir(), "a.csv"), smallTable)
	link := linkOf(t, fmt.Sprintf("{trace: %q, ping: 40}", path))
	if got := netsim.NewLink(link.Conditions(Up), 1).Send(netsim.Packet{}); got.Arrival != 5*ms {
		t.Errorf("a round trip of 30 ms, moved by -20 ms, goes up in %v", got.Arrival)
	}
}

func TestATraceIsFoundBesideItsScenarioAndThenNotNeeded(t *testing.T) {
	folder := t.TempDir()
	// Its packed probes exceed the size of a scenario file.
	log := writeFile(t, filepath.Join(folder, "Zoe\u0308, at home.csv"), "rtt\n"+strings.Repeat("20\n3000\n", 120_000))
	path := writeFile(t, filepath.Join(folder, "s.yaml"), "players:\n- link: &a {trace: \"Zoe\u0308, at home.csv\"}\n- link: *a\n")
	s, err := Load(path, testCatalog())
	if err != nil {
		t.Fatal(err)
	}
	changed, err := s.With(testCatalog(), Override{Path: "tick_rate", Value: "30"})
	if err != nil || changed.Players[0].Link != s.Players[1].Link {
		t.Errorf("an override changed the link: %v", err)
	}
	if err := os.Remove(log); err != nil {
		t.Fatal(err)
	}
	text := s.Seated(2).Text()
	again, err := Load(writeFile(t, path, text), testCatalog())
	if err != nil || len(text) < maxFileSize {
		t.Fatalf("%d bytes: %v", len(text), err)
	}
	got, want := again.Players[0].Link.Trace, s.Seated(2).Players[0].Link.Trace
	if !slices.Equal(got.Probes, want.Probes) || got.Start != want.Start || !got.Cued {
		t.Errorf("it starts at %v, want %v, or its probes changed", got.Start, want.Start)
	}
}

func TestTheSeedCuesEachPlayersTrace(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.csv", smallTable)
	s := parse(t, "players: [{link: a.csv}, {link: {trace: a.csv, up: {loss: 1}}}, {link: {trace: {file: a.csv, start: 0}}}]")
	starts := map[int64]bool{}
	for seed := range uint64(10) {
		players := s.Seated(seed).Players
		first, second := players[0].Link, players[1].Link
		if second.Up.Trace != second.Down.Trace || players[2].Link.Trace.Start != 0 || first != s.Seated(seed).Players[0].Link {
			t.Errorf("seed %d: %+v", seed, players)
		}
		starts[int64(first.Trace.Start)], starts[int64(second.Up.Trace.Start)] = true, true
	}
	if len(starts) != 20 || s.Players[0].Link.Trace.Cued {
		t.Errorf("%d different starts, and the original is %+v", len(starts), s.Players[0].Link.Trace)
	}
}

func TestErrorsInALink(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.csv", smallTable)
	writeFile(t, "slow.csv", "rtt (s)\n30\n")
	for link, want := range map[string]string{
		"wify":                            `P1.link: no such file, and unknown profile "wify"; did you mean wifi?`,
		"80":                              "as in {ping: 80}",
		"b.log":                           "P1.link.trace: b.log: ",
		"slow.csv":                        "its mean round trip is 30s",
		"{distribution: gauss}":           "use normal, uniform or pareto",
		"{rate: fast}":                    "write a bandwidth such as",
		"{rate: 5bit}":                    "use 1kbit to 100000Mbit",
		"{burst: 0.2}":                    "a bare time is in milliseconds",
		"{up: {ping: 5}}":                 "P1.link.up.ping: one direction has no round trip",
		"{delay: 5}":                      "it belongs under up",
		"{trace: {}}":                     "a trace needs a file",
		"{trace: [a.csv]}":                "found a list",
		"{trace: {probes: packed1.!}}":    "not probes as synclab packs them",
		"{trace: a.csv, ping: 10}":        "use 30ms or more",
		"{trace: {probes: x, column: a}}": "together with file",
	} {
		if _, err := Parse("test.yaml", []byte("players: [{link: "+link+"}, {}]"), testCatalog()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s:\n got %v\nwant %s", link, err, want)
		}
	}
}

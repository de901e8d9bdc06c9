package scenario

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

const crowd = `
map: {repeat: ["#..", "..."], tiles_each: 9}
players:
  - {name: me, link: {ping: 5}}
  - {count: 5, link: {ping: 20..100, jitter: 2}, bot: {}}
  - {link: {ping: 7}}
monsters: [{count: 3, name: rat}]
`

func roll(s *Scenario) string {
	var words []string
	for _, p := range s.Players {
		words = append(words, fmt.Sprint(p.Name, "@", p.Link.Ping.Milliseconds()))
	}
	return fmt.Sprint(words, s.names()[len(s.Players):], s.Arena.Rows)
}

func TestACountStandsForSoManyAlike(t *testing.T) {
	for settings, want := range map[string]string{
		"tick_rate=30":                    "[me@5 P2@20 P3@40 P4@60 P5@80 P6@100 P7@7] [rat1 rat2 rat3] 8",
		"players=2":                       "[me@5 P2@20 P3@100 P4@7] [rat1 rat2 rat3] 6",
		"players.2.count=1;monsters=1":    "[me@5 P2@20 P3@7] [rat1] 6",
		"monsters.1.count=2;P4.ping=1":    "[me@5 P2@20 P3@40 P4@1 P5@80 P6@100 P7@7] [rat1 rat2] 8",
		"players=6;P8.ping=9":             "[me@5 P2@20 P3@36 P4@52 P5@68 P6@84 P7@100 P8@9] [rat1 rat2 rat3] 9",
		"players.7.link.ping=3;players=2": "[me@5 P2@20 P3@100 P4@3] [rat1 rat2 rat3] 6",
		"all.ping=50;me.ping=6;players=1": "[me@6 P2@50 P3@50] [rat1 rat2 rat3] 6",
	} {
		s, err := Parse("crowd", []byte(crowd), testCatalog(), overrides(settings)...)
		if err != nil || roll(s) != want {
			t.Fatalf("%s: %v, with %v; want %s", settings, err, s, want)
		}
		if again := parse(t, s.Text()); !reflect.DeepEqual(again.Players, s.Players) || !reflect.DeepEqual(again.Monsters, s.Monsters) || again.Text() != s.Text() {
			t.Errorf("%s: this reads back as another scenario:\n%s", settings, s.Text())
		}
	}
}

func TestASavedCountCanBeSetAgain(t *testing.T) {
	s, err := parse(t, parse(t, crowd).Text()).With(testCatalog(), overrides("players=126;monsters=2000")...)
	if err != nil || len(s.Players) != 128 || len(s.Monsters) != 2000 || s.Arena.Rows != 34 || len(s.Text()) > 1500 {
		t.Fatal(err)
	}
	for _, p := range s.Players[1:127] {
		if !s.Arena.Standable(p.Start) {
			t.Errorf("%s starts in a wall", p.Name)
		}
	}
}

func TestABadCountIsRefused(t *testing.T) {
	for settings, want := range map[string]string{
		"players=127": "makes 129 players; keep at most 128",
		"players=0":   "count",
		"players=[{count: 3, link: {ping: 20...140}}]": "two dots",
		"monsters=2001":       "2000",
		"P3.ping=1;players=9": "needs one entry of players with a count",
		"map.tiles_each=3000": "lower tiles_each",
		"map={tiles_each: 3}": "needs both keys",
		"monsters.1.name=P":   `"P2" is taken`,
		"players=[{count: 3, link: {ping: 1..2, up: {loss: 1}}}]": "cannot go with up",
	} {
		if _, err := Parse("crowd", []byte(crowd), testCatalog(), overrides(settings)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", settings, err, want)
		}
	}
}

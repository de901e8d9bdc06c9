package scenario

import (
	"reflect"
	"slices"
	"testing"

	"github.com/synclab-dev/synclab/game"
)

const mixedTable = `
players:
  - {name: A, start: [0, 0], link: {ping: 10}, bot: {}}
  - {name: scripted, start: [100, 0], script: [{at: 1s, throw: A}]}
  - {name: B, start: [200, 0], link: {ping: 20}, bot: {}}
  - {name: C, start: [300, 0], link: {ping: 30}, bot: {}}
faults: [{at: 1s, for: 1s, node: A, outage: up}, {at: 2s, for: 1s, node: server, freeze: true}]
`

func TestOnlyBotsTakeTurnsInTheSeats(t *testing.T) {
	for _, c := range []struct {
		more string
		seed uint64
		want []game.Seat
	}{
		{"", 1, []game.Seat{0, 1, 2, 3}},
		{"", 2, []game.Seat{2, 1, 3, 0}},
		{"", 0, []game.Seat{3, 1, 0, 2}},
		{"swap_seats: false", 2, []game.Seat{0, 1, 2, 3}},
		{"peek: {peeker: A, holder: B}", 2, []game.Seat{0, 1, 2, 3}},
	} {
		if got := parse(t, parse(t, mixedTable+c.more).Text()).Seats(c.seed); !slices.Equal(got, c.want) {
			t.Errorf("%q with seed %d: got %v, want %v", c.more, c.seed, got, c.want)
		}
	}
}

func TestAllButItsStartGoesWithAPlayer(t *testing.T) {
	s := parse(t, mixedTable)
	want := parse(t, `
players:
  - {name: C, start: [0, 0], link: {ping: 30}, bot: {}}
  - {name: scripted, start: [100, 0], script: [{at: 1s, throw: A}]}
  - {name: A, start: [200, 0], link: {ping: 10}, bot: {}}
  - {name: B, start: [300, 0], link: {ping: 20}, bot: {}}
faults: [{at: 1s, for: 1s, node: A, outage: up}, {at: 2s, for: 1s, node: server, freeze: true}]
`)
	if got := s.Seated(2); got.Text() != want.Text() {
		t.Errorf("got:\n%swant:\n%s", got.Text(), want.Text())
	}
	if !reflect.DeepEqual(s, parse(t, mixedTable)) {
		t.Error("the original changed")
	}
}

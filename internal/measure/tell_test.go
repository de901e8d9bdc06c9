package measure

import (
	"strings"
	"testing"
	"time"

	"github.com/synclab-dev/synclab/game/spear"

	"github.com/synclab-dev/synclab/game"
)

func TestAThrowIsToldFromPressToVerdict(t *testing.T) {
	threw := answer(first, game.Acted)
	for want, play := range map[string]func(*stage){
		"the match ended before it was granted.": func(*stage) {},
		"the command was lost.":                  func(s *stage) { s.confirm(2, answer(s.press(60*ms, p1, spear.Stop), game.Acted)) },
		"refused in tick 2 (cooldown).": func(s *stage) {
			s.confirm(2, game.Event{Kind: game.Refused, Seat: p1, Seq: 1, Reason: game.Cooldown})
		},
		"granted in tick 2; still in the air at the end.": func(s *stage) {
			s.shown().Attacks = []game.DrawnAttack{{AttackID: first}}
			s.confirm(2, threw)
		},
		"granted in tick 2; MISSED, a denied hit. | P1 saw it at 60 ms, and it struck P2 at 70 ms; P2 saw it at 12.50 s, and it struck nobody.": func(s *stage) {
			s.drawSpear(60*ms, p1, flying(first, 0, 0))
			s.drawSpear(70*ms, p1, landed(first, 145, p2))
			s.confirm(2, threw)
			s.drawSpear(12500*ms, p2, flying(first, 0, 0))
		},
		"granted in tick 2, rewound 150 ms; HIT P3 in tick 4, a surprise hit. | P3 saw it at 500 ms, and was never touched.": func(s *stage) {
			rewound := threw
			rewound.Rewind = 150 * ms
			s.confirm(2, rewound)
			s.confirm(4, hit(first, p3))
			s.drawSpear(500*ms, p2, landed(first, 100, p3)) // A bystander's screen is left out.
			s.drawSpear(500*ms, p3, landed(first, 100, p3))
		},
		"granted in tick 2; HIT M1 in tick 2. | P1 saw it at 60 ms, and it struck M1 at 60 ms.": func(s *stage) {
			s.drawSpear(60*ms, p1, landed(first, 100, monster))
			s.confirm(2, threw, hit(first, monster))
		},
	} {
		s := newStage(t, trio)
		s.draw(0, p1, p2, p3)
		s.press(50*ms, p1, spear.Throw)
		play(s)
		equal(t, "the story", strings.Join(s.end().Attacks[0].Tell(&s.setup), " | "), "P1 threw at 50 ms; "+want)
	}
}

func TestThrowsAreListedInTheOrderPressed(t *testing.T) {
	s := newStage(t, pair)
	for i, seat := range []game.Seat{p2, p1, p2} {
		s.press(time.Duration(i)*ms, seat, spear.Throw)
	}
	s.press(5*ms, p1, spear.Move)
	var throwers []string
	for _, attack := range s.end().Attacks {
		throwers = append(throwers, s.setup.Name(attack.Attacker))
	}
	equal(t, "throwers", strings.Join(throwers, " "), "P2 P1 P2")
}

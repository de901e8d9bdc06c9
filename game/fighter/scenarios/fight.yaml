# Two fighter bots on equal links. One match is mostly luck, so sweep it:
# synclab sweep fight --vary all.ping=20:220:40 --matches 100 --out out
format: 1
name: fight
game: fighter
lesson: A fighter pays for lag with late inputs or with startup frames that the defender never sees.
duration: 60s
tick_rate: 60
players:
  - name: P1
    link: {ping: 60ms}
    bot: {}                  # or set traits, as in {reaction: 300ms, heavy: 0}
  - name: P2
    link: {ping: 60ms}
    bot: {}
expect:
  # Both attack about once a second, and each lands enough for a knockout.
  all: {P1.throws: 30..90, P2.throws: 30..90, P1.damage: ">=100", P2.damage: ">=100"}
  # Nobody guesses, so nothing is taken back and a screen shows all of a startup.
  lockstep: {P1.response_ms.mean: ">=60", P1.denied_hits: 0, P1.unseen_startup_frames: "<0.5"}
  authority: {P1.response_ms.mean: ">=60", P1.denied_hits: 0}
  rollback: {P1.response_ms.p50: "<34"}
  # An attack is some frames old when word of it comes.
  p2p-rollback: {P1.rollbacks: ">0", P1.unseen_startup_frames: ">1"}

# One poisoned spear, over links that lose a tenth of their packets.
format: 1
name: poison
lesson: Timers are part of the world, so they fire exactly once however often it is resent or rolled back.
duration: 14s
rules:
  hp: 20
  poison: {damage: 1, every: 1s, for: 10s}
players:
  - name: P1
    start: [0, 0]
    link: {ping: 80ms, jitter: 10ms, loss: 10%}
    script:                  # it walks while poisoned, so peers roll back across the bites
      - {at: 2500ms, move: [300, 0]}
      - {at: 4500ms, stop: true}
      - {at: 6500ms, move: [0, 0]}
  - name: P2
    start: [0, 140]
    link: {ping: 120ms, jitter: 10ms, loss: 10%}
    script: [{at: 500ms, throw: P1}]
expect:
  # 20, less 1 for the hit and 10 for the bites. An eleventh would have come before the end.
  all: {P2.hits: 1, P1.hp: 9, P1.deaths: 0}

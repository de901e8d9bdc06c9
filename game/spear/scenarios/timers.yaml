# P2 poisons P1, throws again too soon, and kills P1 while the poison still runs. Nothing cancels its timers,
# so it bites in the next life. Cure it with --set rules.poison.cancel_on_death=true.
format: 1
name: timers
lesson: A timer runs until it fires or is cancelled, even when its reason is gone.
chart: timers
models: [authority]
duration: 10s
rules:
  hp: 4
  cooldown: 1500ms
  respawn: 2s
  poison: {damage: 1, every: 1s, for: 6s, cancel_on_death: false}
map: [".....", ".....", "....."]
players:
  - name: P1
    start: [100, 100]
    link: {ping: 40ms}
  - name: P2
    start: [300, 100]
    link: {ping: 40ms}
    script:
      - {at: 300ms, throw: P1}
      - {at: 1s, throw: P1}
      - {at: 2s, throw: P1}
expect:
  # Two hits and two bites kill. The last three bites fall on the new life.
  all: {P2.hits: 2, P2.refused: 1, P1.deaths: 1, P1.hp: 1}

# P1 runs for a wall. P2, on a slow link, still sees it in the open and throws. With
# --set netcode.max_rewind=100ms P1 lives, and P2 is denied the hit that it saw.
format: 1
name: behind-wall
lesson: The further a server rewinds for a slow thrower, the further behind a wall its target can die.
models: [rollback]
duration: 2500ms
rules: {hp: 1, speed: 300, radius: 30, spear_speed: 3000, spear_radius: 10, spear_range: 600}
netcode: {max_rewind: 400ms}
map:
  - "......."
  - "...####"
  - "......."
  - "......."
players:
  - name: P1
    start: [0, 0]
    link: {ping: 60ms}
    script: [{at: 200ms, move: [600, 0]}]
  - name: P2
    start: [200, 300]
    link: {ping: 300ms}
    script: [{at: 1s, throw: [210, 0]}]
expect:
  all: {P1.deaths: 1, P1.cover_hits: 1, P2.denied_hits: 0}

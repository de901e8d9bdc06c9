# P1 crosses a gap between two walls, again and again, while the slower P2 throws at it.
# Sweep the cap to see what it trades: --model rollback --vary netcode.max_rewind=0:400:50
format: 1
name: cover
lesson: A server that rewinds for a slow thrower hits runners who are already behind the wall.
duration: 20s
rules:
  hp: 100                    # nobody dies, so every crossing counts
  speed: 300
  radius: 30
  spear_speed: 10000
  spear_radius: 10
  spear_range: 900
  cooldown: 800ms
map:
  - "........."
  - "####.####"
  - "........."
  - "........."
  - "........."
  - "........."
players:
  - name: P1
    start: [50, 0]
    link: {ping: 40ms}
    script:
      - {at: 200ms, move: [750, 0]}
      - {at: 2600ms, move: [50, 0]}
      - {at: 5000ms, move: [750, 0]}
      - {at: 7400ms, move: [50, 0]}
      - {at: 9800ms, move: [750, 0]}
      - {at: 12200ms, move: [50, 0]}
      - {at: 14600ms, move: [750, 0]}
      - {at: 17000ms, move: [50, 0]}
  - name: P2
    start: [400, 500]
    link: {ping: 150ms}
    bot: {strafe: false}     # it stands its ground
expect:
  all: {P2.throws: ">=8"}
  # Every screen shows only what happened.
  lockstep: {P1.cover_hits: 0}
  authority: {P1.cover_hits: 0}
  rollback: {P1.cover_hits: ">=1", P2.denied_hits: 0}

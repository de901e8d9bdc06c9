# Eight equal bots on links from good to bad, with walls to hide behind. Sweep it to see
# each link's share: synclab sweep brawl --matches 40 --out out
format: 1
name: brawl
lesson: In a crowd, peers all feel the worst link, while a server leaves each player with its own.
duration: 30s
rules:                       # those of duel
  hp: 3
  speed: 300
  radius: 30
  respawn: 1s
  spear_speed: 1400
  spear_radius: 10
  spear_range: 900
  cooldown: 800ms
map:
  - "............."
  - "............."
  - "..##.....##.."
  - "..#.......#.."
  - "......#......"
  - "............."
  - "....#...#...."
  - "............."
  - "......#......"
  - "..#.......#.."
  - "..##.....##.."
  - "............."
  - "............."
players:
  - {name: P1, start: [0, 0], link: {ping: 10ms}, bot: {}}
  - {name: P2, start: [600, 0], link: {ping: 25ms, jitter: 1ms}, bot: {}}
  - {name: P3, start: [1200, 0], link: {ping: 40ms, jitter: 3ms}, bot: {}}
  - {name: P4, start: [1200, 600], link: {ping: 60ms, jitter: 10ms, loss: 1%}, bot: {}}
  - {name: P5, start: [1200, 1200], link: {ping: 90ms, jitter: 5ms}, bot: {}}
  - {name: P6, start: [600, 1200], link: {ping: 120ms, jitter: 15ms, loss: 2%}, bot: {}}
  - {name: P7, start: [0, 1200], link: {ping: 180ms, jitter: 10ms, loss: 1%}, bot: {}}
  - {name: P8, start: [0, 600], link: {ping: 250ms, jitter: 25ms, loss: 5%}, bot: {}}
expect:
  all: {P1.throws: ">=5", P8.throws: ">=5"}
  # Even the best link waits for the path between the two worst, (180 + 250) / 2.
  lockstep: {P1.response_ms.p50: ">=215"}
  # The prediction window covers 133 ms of that path.
  p2p-rollback: {P1.response_ms.p50: ">=82"}
  authority: {P1.response_ms.p50: "<100", P8.response_ms.p50: ">=250", P1.stall_ms: 0}
  rollback: {P1.response_ms.p50: "<34", P8.response_ms.p50: "<34", P1.stall_ms: 0}

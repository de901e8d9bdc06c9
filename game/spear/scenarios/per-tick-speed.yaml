# Two monsters with one speed. The first moves a fixed step each tick, which was right at 30 Hz.
# Try --set tick_rate=20, or cure it with --set monsters.1.assumed_rate=0.
format: 1
name: per-tick-speed
lesson: What moves by the tick changes speed with the tick rate. What moves by the second does not.
chart: distance
models: [authority]
duration: 6s
tick_rate: 64
players:
  - {name: P1, start: [0, 300], link: {ping: 40ms}}
  - {name: P2, start: [900, 300], link: {ping: 40ms}}
monsters:
  - {name: by-tick, assumed_rate: 30, route: [[0, 0], [900, 0]]}
  - {name: by-second, route: [[0, 150], [900, 150]]}
expect:
  all: {ticks: 384}

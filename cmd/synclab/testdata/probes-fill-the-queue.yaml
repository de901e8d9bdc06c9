# With --seed 7261, authority broke "play resumes after every fault": nothing moved for 1m30s: P4 never got the last tick
format: 1
name: soak-7261
game: shooter
models: [authority]
duration: 5s
tick_rate: 60
frame_rate: 60
rules:
  hp: 4
  speed: 250
  acceleration: 100ms
  friction: 200ms
  radius: 20
  damage: 1
  cooldown: 150ms
  range: 2000
  respawn: 1s
netcode: {delivery: stream, congestion: true, moves: lead}
map:
  - "........"
  - "###....."
  - ".##..#.."
  - "....#..."
  - ".#......"
  - "........"
  - ".##....#"
  - ".......#"
players:
  - {name: P1, start: [600, 200], link: {ping: 0s, jitter: 0s, loss: 0%}}
  - {name: P2, start: [200, 300], link: {ping: 0s, jitter: 0s, loss: 0%}}
  - name: P3
    start: [500, 0]
    link: {ping: 565ms, jitter: 0s, loss: 0%}
    script: [{at: 251ms, move: up-left}]
  - name: P4
    start: [700, 0]
    link:
      ping: 0s
      jitter: 0s
      loss: 0%
      up: {loss: 3%, distribution: pareto, ordered: true, rate: 121.334kbit}
      down: {loss: 3%, distribution: pareto, ordered: true, rate: 139.856kbit}
    script: [{at: 0s, fire: P2}]
swap_seats: false
faults: [{at: 442ms, for: 3900ms, node: server, outage: both}]

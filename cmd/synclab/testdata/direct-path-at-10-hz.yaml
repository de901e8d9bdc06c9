# With --seed 46737, lockstep broke "a match recovers once its faults are over": in the 3s from 17.596s, P1's link carries 2574 bytes up, and 1713 without the faults
format: 1
name: direct-path-at-10-hz
game: shooter
models: [lockstep]
duration: 21s
tick_rate: 10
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
netcode: {moves: lead}
players:
  - name: P1
    start: [0, 100]
    link:
      ping: 260ms
      jitter: 0s
      loss: 0%
      up: {jitter: 9ms, loss: 4%, rate: 25.142kbit}
      down: {jitter: 9ms, loss: 4%, rate: 45.396kbit}
    script: [{at: 20313ms, fire: P2}, {at: 20335ms, fire: P2}]
  - name: P2
    start: [500, 600]
    link:
      ping: 421ms
      jitter: 0s
      loss: 0%
      up: {jitter: 3ms, loss: 3%, ordered: true, rate: 16.214kbit}
      down: {jitter: 3ms, loss: 3%, ordered: true, rate: 56.285kbit}
    joins: 908ms
paths: [{between: [P1, P2], link: {ping: 169ms, jitter: 0s, loss: 0%}}]
swap_seats: false
faults:
  - {at: 88ms, for: 98ms, node: P1, outage: both}
  - {at: 800ms, for: 3159ms, node: server, freeze: true}
  - {at: 5443ms, over: 785ms, node: P2, link: {ping: 49ms}}
  - {at: 6198ms, node: P1, link: {jitter: 0s, loss: 0%}}

# With --seed 503158, rollback broke "a match recovers once its faults are over": from 14.457s, P1's median notice of P3 is 263.641ms, and 61.974ms without the faults
format: 1
name: clock-after-a-held-uplink
models: [rollback]
duration: 18s
tick_rate: 60
frame_rate: 60
rules:
  hp: 10
  speed: 100
  radius: 50
  damage: 1
  respawn: 5s
  spear_speed: 300
  spear_radius: 5
  spear_range: 300
  cooldown: 0s
netcode: {moves: lead}
players:
  - {name: P1, start: [100, 200], link: {ping: 0s, jitter: 0s, loss: 0%}}
  - name: P3
    start: [700, 500]
    link:
      ping: 0s
      jitter: 0s
      loss: 0%
      up: {jitter: 1ms, loss: 2%, distribution: uniform, rate: 71.812kbit}
      down: {jitter: 1ms, loss: 2%, distribution: uniform, rate: 99.9kbit}
    script:
      - {at: 15035ms, stop: true}
      - {at: 15070ms, stop: true}
      - {at: 15120ms, throw: [446, 863]}
      - {at: 15157ms, throw: [225, 877]}
      - {at: 15176ms, throw: [-50, 342]}
    joins: 1901ms
swap_seats: false
faults:
  - {at: 2185ms, for: 1170ms, node: server, hold: both}
  - {at: 2853ms, for: 3604ms, node: server, hold: up}

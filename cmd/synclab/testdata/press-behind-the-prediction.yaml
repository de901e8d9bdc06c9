# With --seed 48436, p2p-rollback broke "confirmed hashes equal an offline run": P2 confirmed another tick 223
format: 1
name: press-behind-the-prediction
game: fighter
models: [p2p-rollback]
duration: 4s
tick_rate: 60
frame_rate: 60
rules:
  hp: 100
  speed: 240
  hit_stop: 6f
  round_pause: 60f
  jab:
    startup: 5f
    active: 2f
    recovery: 10f
    hit_stun: 15f
    block_stun: 11f
    damage: 6
    reach: 80
    pushback: 30
  heavy:
    startup: 20f
    active: 3f
    recovery: 28f
    hit_stun: 32f
    block_stun: 15f
    damage: 18
    reach: 120
    pushback: 40
  throw:
    startup: 6f
    active: 2f
    recovery: 22f
    hit_stun: 24f
    damage: 14
    reach: 35
    pushback: 90
netcode: {timeout: 2s, max_prediction: 500ms}
players:
  - name: P1
    start: [180, 225]
    link:
      ping: 184ms
      jitter: 0s
      loss: 0%
      up: {jitter: 5ms, loss: 4%, distribution: pareto, rate: 24.595kbit}
      down: {jitter: 5ms, loss: 4%, distribution: pareto, rate: 147.414kbit}
  - name: P2
    start: [620, 225]
    link:
      ping: 174ms
      jitter: 0s
      loss: 0%
      up: {loss: 4%, distribution: pareto, burst: 150ms, rate: 17.84kbit}
      down: {loss: 4%, distribution: pareto, burst: 150ms, rate: 145.672kbit}
    clock: {offset: -99303ms, drift: 0.9%}
    script: [{at: 5305ms, heavy: true}]
paths: [{between: [P1, P2], link: {ping: 57ms, jitter: 0s, loss: 0%}}]
swap_seats: false
faults: [{at: 2492ms, for: 2248ms, node: P2, outage: up}]

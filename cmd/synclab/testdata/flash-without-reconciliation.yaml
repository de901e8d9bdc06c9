# With --seed 56869, rollback broke "a match recovers once its faults are over": from 25.48s, P1's median response is 746.076ms, and 72.41ms without the faults
format: 1
name: soak-56869
game: fighter
models: [rollback]
duration: 29s
tick_rate: 20
frame_rate: 60
pipeline: {buffer: 0, apply: 1, display: 0}
rules:
  hp: 30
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
    reach: 800
    pushback: 0
  heavy:
    startup: 20f
    active: 1f
    recovery: 1f
    hit_stun: 1f
    block_stun: 15f
    damage: 18
    reach: 800
    pushback: 400
  throw:
    startup: 1f
    active: 2f
    recovery: 22f
    hit_stun: 24f
    damage: 14
    reach: 35
    pushback: 90
netcode: {timeout: 2s, delivery: stream, command_rate: 30, budget: 4200, reconcile: false}
players:
  - name: P1
    start: [180, 225]
    link: {ping: 575ms, jitter: 6ms, loss: 1%, distribution: pareto, duplicate: 10%}
    local_latency: 31ms
    script:
      - {at: 25499ms, stick: right}
      - {at: 25529ms, heavy: true}
      - {at: 25585ms, heavy: true}
      - {at: 25595ms, heavy: true}
      - {at: 25628ms, stick: right}
  - {name: P2, start: [620, 225], link: {ping: 0s, jitter: 0s, loss: 0%}}
swap_seats: false
faults:
  - {at: 1629ms, for: 2217ms, node: P1, outage: both}
  - {at: 4976ms, for: 3952ms, node: P1, hold: down}
  - {at: 6472ms, node: P1, link: {jitter: 0s, loss: 0%}}

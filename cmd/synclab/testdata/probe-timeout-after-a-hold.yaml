# With --seed 22239, authority broke "play resumes after every fault": at the end, P1's place in the game is wrong: present is false
format: 1
name: probe-timeout-after-a-hold
game: fighter
models: [authority]
duration: 17s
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
netcode: {timeout: 2s, delivery: stream, congestion: true}
players:
  - name: P1
    start: [180, 225]
    link: {ping: 71ms, jitter: 0s, loss: 9%}
    clock: {offset: -27840ms, drift: 0.23%}
    script: [{at: 851ms, throw: true}, {at: 870ms, stick: right}]
  - {name: P2, start: [620, 225], link: {ping: 0s, jitter: 0s, loss: 0%}}
swap_seats: false
faults:
  - {at: 1752ms, for: 3164ms, node: server, hold: both}
  - {at: 4623ms, for: 675ms, node: P1, outage: up}
  - {at: 6299ms, node: P1, link: {jitter: 0s, loss: 0%}}

# With --seed 13180, rollback broke "commands act once and in order": tick 561 ran a command 1 that P1 pressed before it was dropped
format: 1
name: rejoin-within-a-tick
game: fighter
models: [rollback]
duration: 5s
tick_rate: 128
frame_rate: 20
pipeline: {buffer: 0, apply: 0, display: 0.5}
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
netcode: {timeout: 2s, subtick: false}
players:
  - name: P1
    start: [180, 225]
    link: {ping: 0s, jitter: 0s, loss: 0%}
    script: [{at: 2163ms, stick: right}]
  - {name: P2, start: [620, 225], link: {ping: 121ms, jitter: 8ms, loss: 0%}}
swap_seats: false
faults: [{at: 838ms, for: 3465ms, node: P1, freeze: true}]

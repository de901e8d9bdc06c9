# With --seed 6949, rollback broke "a match recovers once its faults are over": from 12.541s, P2's median response is 1.275448s, and 542.115ms without the faults
format: 1
name: knocked-out
game: fighter
models: [rollback]
duration: 16s
tick_rate: 10
frame_rate: 60
rules:
  hp: 1
  speed: 240
  hit_stop: 2f
  round_pause: 10f
  jab:
    startup: 1f
    active: 2f
    recovery: 10f
    hit_stun: 15f
    block_stun: 11f
    damage: 6
    reach: 80
    pushback: 0
  heavy:
    startup: 1f
    active: 1f
    recovery: 28f
    hit_stun: 32f
    block_stun: 15f
    damage: 18
    reach: 120
    pushback: 0
  throw: {startup: 1f, active: 2f, recovery: 22f, hit_stun: 1f, damage: 14, reach: 800, pushback: 0}
players:
  - name: P1
    start: [180, 225]
    link: {ping: 0s, jitter: 0s, loss: 0%}
    script: [{at: 12946ms, throw: true}]
  - name: P2
    start: [620, 225]
    link:
      ping: 67ms
      jitter: 0s
      loss: 0%
      up: {loss: 30%, distribution: pareto, rate: 206.99kbit}
      down: {loss: 30%, distribution: pareto, rate: 20.648kbit}
    script:
      - {at: 12408ms, stick: right}
      - {at: 12458ms, jab: true}
      - {at: 12768ms, throw: true}
      - {at: 12826ms, stick: right}
      - {at: 12827ms, stick: right}
      - {at: 12853ms, throw: true}
      - {at: 12894ms, heavy: true}
      - {at: 12925ms, stick: left}
      - {at: 13021ms, stick: left}
      - {at: 13076ms, throw: true}
    cheat: {hold_commands: 0s, forge_time: 2s}
swap_seats: false
faults: [{at: 2707ms, for: 1298ms, node: server, hold: both}]

# Every key of format 1. Files like this one must keep their meaning.
format: 1
name: sample
lesson: "Everything at once: a sample."
models: [lockstep, authority]
duration: 12s
tick_rate: 30
frame_rate: 144
rules:
  hp: 5
  speed: 300
  radius: 20.5
  damage: 2
  respawn: 1.5s
  spear_speed: 900
  spear_radius: 4
  spear_range: 500
  cooldown: 800ms
  poison: {damage: 3, every: 500ms, for: 2s}
netcode: {max_rewind: 200ms, input_delay: auto, resend: false, clock_sync: snap, max_catch_up: 0, warp_distance: 40}
server: {tick_cost: 2ms}
map: [".....", "..#..", "....."]
players:
  - name: Zoë
    start: [0, 0]
    link: {ping: 40ms, jitter: 5ms, loss: 1%}
    clock: {offset: -5s, drift: 0.1%}
    cheat: {hold_commands: 300ms, forge_time: -1s}
    script:
      - {at: 2s, throw: P2}
      - {at: 50ms, move: [200, -0.5]}
      - {at: 1s, throw: [400, 200]}
      - {at: 3s, stop: true}
      - {at: 3s, move: rat}
  - start: [400, 200]
    bot:
      reaction: 200ms
      reaction_sd: 10ms
      reaction_offset_sd: 20ms
      aim_error: 1.5
      near: 100
      far: 300
      strafe_min: 100ms
      strafe_mean: 600ms
      stride: 250
      hesitation: 50ms
      dodge: false
      lead_latency: true
    joins: 1s
    leaves: 9s
monsters:
  - {name: rat, route: [[0, 200], [300, 200]]}
faults:
  - {at: 8s, node: P2, corrupt: hp}
  - {at: 2s, for: 500ms, node: Zoë, outage: up}
  - {at: 3s, over: 2s, node: Zoë, link: {ping: 300ms, loss: 0}}
  - {at: 5s, for: 100ms, node: P2, hold: both}
  - {at: 6s, for: 1s, node: server, freeze: true}
expect:
  all: {ticks: 360}
  authority: {Zoë.hits_taken: 0..2}

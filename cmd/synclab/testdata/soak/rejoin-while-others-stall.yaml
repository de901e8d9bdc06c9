# With --seed 44, lockstep broke "play resumes after every fault": at the end, P2's place in the game is wrong: present is false
format: 1
name: soak-44
models: [lockstep]
duration: 13s
tick_rate: 30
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
netcode: {timeout: 2s, max_catch_up: 30, input_delay: 100ms}
players:
  - {name: P1, start: [400, 100], link: {ping: 235ms, jitter: 0s, loss: 0%}}
  - {name: P2, start: [100, 0], link: {ping: 0s, jitter: 0s, loss: 0%}}
swap_seats: false
faults: [{at: 1507ms, for: 2815ms, node: P2, outage: up}]

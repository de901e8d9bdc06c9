# With --seed 13083, p2p-rollback broke "play resumes after every fault": at the end, P3's place in the game is wrong: present is false
format: 1
name: soak-13083
models: [p2p-rollback]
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
netcode: {timeout: 2s}
players:
  - {name: P1, start: [300, 500], link: {ping: 0s, jitter: 0s, loss: 0%}}
  - {name: P3, start: [500, 500], link: {ping: 0s, jitter: 0s, loss: 0%}, joins: 1931ms}
swap_seats: false
faults:
  - {at: 1604ms, for: 2152ms, node: server, hold: both}
  - {at: 3116ms, for: 3241ms, node: server, hold: down}

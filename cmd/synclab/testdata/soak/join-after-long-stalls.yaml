# With --seed 3574, lockstep broke "play resumes after every fault": at the end, P2's place in the game is wrong: present is false
format: 1
name: soak-3574
models: [lockstep]
duration: 20s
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
netcode: {input_delay: 0s}
players:
  - {name: P1, start: [300, 400], link: {ping: 787ms, jitter: 0s, loss: 0%}}
  - {name: P2, start: [300, 400], link: {ping: 254ms, jitter: 0s, loss: 0%}, joins: 4285ms}
swap_seats: false

# With --seed 88037, p2p-rollback broke "a match recovers once its faults are over": from 16.818s, P3's median response is 215.052ms, and 76.052ms without the faults
format: 1
name: soak-88037
models: [p2p-rollback]
duration: 20s
tick_rate: 64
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
netcode: {max_catch_up: 30, delivery: stream, congestion: true, relay: bundle}
players:
  - name: P2
    start: [200, 300]
    link: {ping: 164ms, jitter: 0s, loss: 0%, up: {rate: 160.763kbit}, down: {rate: 215.04kbit}}
    script: [{at: 1003ms, move: [87, 93]}]
  - name: P3
    start: [100, 0]
    link:
      ping: 125ms
      jitter: 0s
      loss: 0%
      up: {jitter: 5ms, loss: 16%, distribution: uniform, rate: 132.483kbit}
      down: {jitter: 5ms, loss: 16%, distribution: uniform, rate: 215.482kbit}
    clock: {offset: 57995ms, drift: -0.03%}
    script:
      - {at: 0s, stop: true}
      - {at: 102ms, stop: true}
      - {at: 501ms, move: [233, 117]}
      - {at: 671ms, stop: true}
      - {at: 762ms, throw: P3}
      - {at: 1163ms, move: [246, 205]}
      - {at: 17995ms, stop: true}
      - {at: 18112ms, move: [37, 465]}
      - {at: 18223ms, move: [437, 89]}
      - {at: 19199ms, stop: true}
      - {at: 19498ms, throw: P3}
swap_seats: false
faults:
  - {at: 882ms, for: 1344ms, node: P3, hold: both}
  - {at: 2301ms, for: 1415ms, node: P3, outage: down}
  - {at: 3106ms, for: 2200ms, node: server, outage: both}
  - {at: 4369ms, node: P3, link: {jitter: 0s, loss: 0%}}

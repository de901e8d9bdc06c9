# With --seed 57497, p2p-rollback broke "play resumes after every fault": at the end, P2's place in the game is wrong: present is false
format: 1
name: soak-57497
models: [p2p-rollback]
duration: 21s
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
netcode: {clock_sync: snap, delivery: stream, congestion: true}
players:
  - name: P1
    start: [600, 600]
    link:
      ping: 5ms
      jitter: 0s
      loss: 0%
      up: {loss: 2%, rate: 284.816kbit}
      down: {loss: 2%, rate: 976.764kbit}
    clock: {offset: 24225ms, drift: -0.01%}
    script:
      - {at: 1465ms, move: [511, 351]}
      - {at: 1493ms, throw: P5}
      - {at: 1929ms, throw: P5}
      - {at: 2180ms, move: [282, 378]}
      - {at: 2217ms, throw: [545, -46]}
      - {at: 2239ms, move: [111, 108]}
      - {at: 2285ms, move: [442, 568]}
      - {at: 2352ms, move: [28, 416]}
      - {at: 2386ms, throw: [-33, 637]}
  - name: P2
    start: [100, 300]
    link:
      ping: 69ms
      jitter: 0s
      loss: 0%
      up: {jitter: 9ms, loss: 12%, distribution: pareto, rate: 173.268kbit}
      down: {jitter: 9ms, loss: 12%, distribution: pareto, rate: 1349.691kbit}
    clock: {offset: 28472ms, drift: 0.36%}
  - name: P3
    start: [200, 600]
    link:
      ping: 1ms
      jitter: 0s
      loss: 0%
      up: {jitter: 15ms, distribution: uniform, ordered: true, rate: 274.298kbit}
      down: {jitter: 15ms, distribution: uniform, ordered: true, rate: 1015.348kbit}
    script:
      - {at: 1278ms, throw: P4}
      - {at: 1298ms, throw: [779, 23]}
      - {at: 1304ms, stop: true}
      - {at: 1311ms, throw: [794, 542]}
      - {at: 1735ms, throw: [-40, 159]}
      - {at: 1745ms, move: [88, 157]}
      - {at: 1750ms, throw: [649, 247]}
      - {at: 1756ms, stop: true}
      - {at: 2450ms, move: [-75, 333]}
      - {at: 2459ms, throw: P4}
      - {at: 2484ms, stop: true}
  - name: P4
    start: [300, 700]
    link:
      ping: 61ms
      jitter: 0s
      loss: 0%
      up: {jitter: 27ms, loss: 1%, ordered: true, rate: 319.046kbit}
      down: {jitter: 27ms, loss: 1%, ordered: true, rate: 1614.86kbit}
    clock: {offset: 65052ms, drift: 0.46%}
    script:
      - {at: 1368ms, throw: P4}
      - {at: 1738ms, move: [494, 808]}
      - {at: 1757ms, move: [180, 381]}
      - {at: 1761ms, move: [-68, 663]}
      - {at: 1766ms, move: [66, 244]}
      - {at: 1769ms, move: [613, 577]}
      - {at: 1828ms, move: [348, 227]}
      - {at: 1875ms, move: [3, 160]}
      - {at: 2134ms, throw: P2}
      - {at: 2170ms, throw: P1}
      - {at: 2198ms, move: [885, 110]}
      - {at: 2226ms, throw: P4}
      - {at: 2318ms, move: [295, 415]}
      - {at: 2324ms, throw: P1}
      - {at: 2415ms, throw: [742, 768]}
      - {at: 2468ms, stop: true}
  - {name: P5, start: [400, 100], link: {ping: 0s, jitter: 0s, loss: 0%}}
swap_seats: false
faults:
  - {at: 2593ms, for: 549ms, node: P3, freeze: true}
  - {at: 3281ms, for: 3188ms, node: server, freeze: true}
  - {at: 3384ms, over: 1779ms, node: P2, link: {ping: 421ms}}
  - {at: 4259ms, node: P1, link: {jitter: 0s, loss: 0%}}
  - {at: 4259ms, node: P2, link: {jitter: 0s, loss: 0%}}
  - {at: 4259ms, node: P3, link: {jitter: 0s, loss: 0%}}
  - {at: 4259ms, node: P4, link: {jitter: 0s, loss: 0%}}

# Three seconds with a little of everything that a tape holds.
name: eventful
lesson: A sample.
duration: 3s
tick_rate: 20
frame_rate: 30
rules: {hp: 2, speed: 300, radius: 30, respawn: 500ms, spear_speed: 1400, spear_range: 900, cooldown: 300ms}
netcode: {warp_distance: 60, max_rewind: 400ms}
map: [".......", "...#...", ".......", ".......", "......."]
players:
  - {name: Zoë, start: [0, 200], link: {ping: 40ms}, bot: {}}
  - {start: [500, 200], link: {ping: 240ms, jitter: 20ms, loss: 10%}, bot: {}}
  - start: [300, 400]
    link: {ping: 60ms}
    joins: 300ms
    leaves: 2600ms
    script: [{at: 1500ms, throw: P2}, {at: 1550ms, throw: P2}, {at: 1600ms, move: [600, 0]}]
monsters:
  - {name: guard, route: [[0, 0], [600, 0]]}
faults:
  - {at: 1s, for: 500ms, node: Zoë, outage: both}
  - {at: 2s, node: P2, link: {ping: 100ms}}

# The match in format-3.rec.
chart: timers
models: [authority]
duration: 2s
tick_rate: 10
frame_rate: 20
rules: {hp: 3, cooldown: 300ms, spear_speed: 1000, poison: {every: 400ms, for: 2s}}
server: {input_cost: 1ms, tick_cost: 5ms, output_cost: 2ms, spike: {every: 1s, cost: 150ms}}
players:
  - {start: [0, 0], link: {ping: 40ms}}
  - {start: [0, 140], link: {ping: 80ms, jitter: 10ms}, script: [{at: 50ms, throw: P1}, {at: 650ms, throw: P1}]}

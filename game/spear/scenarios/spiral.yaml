# The loop runs every tick that is due before it sends. It makes up a pause at 2 s. Then a volley of spears
# takes a tick past its budget, and each pass is longer than the last. Try --set netcode.max_catch_up=2.
format: 1
name: spiral
lesson: A loop that makes up every late tick falls ever further behind. One with a cap drops time and lives.
chart: ticks
models: [authority]
duration: 10s
tick_rate: 30
rules: {spear_speed: 100, spear_range: 500}
netcode: {max_catch_up: 1000}      # never reached, so no cap
server:
  batch: true
  input_cost: 1ms
  tick_cost: 6ms
  entity_cost: 4ms
  output_cost: 1ms
  spike: {every: 2s, cost: 120ms}  # a garbage collection
players:
  - name: P1
    start: [0, 0]
    link: {ping: 40ms}
    script:
      - {at: 100ms, move: [500, 0]}
      - {at: 4s, move: [0, 0]}
      - {at: 5500ms, move: [500, 0]}
      - {at: 7s, move: [0, 0]}
      - {at: 8500ms, move: [500, 0]}
  - name: P2
    start: [0, 200]
    link: {ping: 40ms}
    script:
      - {at: 3s, throw: [500, 150]}
      - {at: 3050ms, throw: [500, 180]}
      - {at: 3100ms, throw: [500, 210]}
      - {at: 3150ms, throw: [500, 240]}
      - {at: 3200ms, throw: [500, 270]}
      - {at: 3250ms, throw: [500, 300]}
      - {at: 3300ms, throw: [500, 330]}
expect:
  # With seven spears a tick takes 46 ms of its 33.
  all: {P2.throws: 7, dropped_ticks: 0, P1.stall_ms: ">=2000"}

# A tick reads input, updates the world and sends output. The work stays the same as the budget shrinks:
# try --set tick_rate=64, then 30.
format: 1
name: tick-budget
lesson: A higher tick rate leaves less time for the same work.
chart: ticks
models: [authority]
duration: 5s
tick_rate: 128
rules: {spear_range: 400}
server: {input_cost: 1ms, tick_cost: 4ms, entity_cost: 1ms, output_cost: 1500us}
players:
  - name: P1
    start: [0, 0]
    link: {ping: 40ms}
    script: [{at: 100ms, move: [400, 0]}]
  - name: P2
    start: [400, 200]
    link: {ping: 40ms}
    script:                  # each spear in flight is one more entity to update
      - {at: 1s, throw: [0, 200]}
      - {at: 1400ms, throw: [0, 200]}
      - {at: 1800ms, throw: [0, 200]}
      - {at: 3500ms, throw: [0, 200]}
expect:
  # With no spear a tick takes 2 + 4 + 2 + 3 ms, and at 128 Hz it has 7.8.
  all: {overruns: 640, tick_ms.mean: 11..13, tick_ms.max: 14}

# The links of `clock`, with clocks that are set once and never again. They drift far more than quartz does, so
# that seconds show what hours would. Try --set netcode.clock_sync=snap, then steer.
format: 1
name: free-clock
lesson: A clock that is set once drifts away, one that snaps to each sample jumps, and one that is steered does neither.
chart: clock
models: [authority]
duration: 20s
rules: {speed: 50}
netcode: {clock_sync: free}
players:
  - name: steady
    start: [0, 200]
    link: {ping: 100ms, jitter: 10ms}
    clock: {offset: 5s, drift: 0.5%}
    script: [{at: 0s, move: [1000, 200]}]
  - name: rising
    start: [0, 400]
    link: {ping: 40ms, jitter: 5ms}
    clock: {offset: -90s, drift: -0.5%}
    script: [{at: 0s, move: [1000, 400]}]
  - name: falling
    start: [0, 600]
    link: {ping: 400ms, jitter: 5ms}
    clock: {offset: 1h, drift: 0.5%}
    script: [{at: 0s, move: [1000, 600]}]
  - name: erratic
    start: [0, 800]
    link: {ping: 200ms, jitter: 40ms}
    clock: {offset: 250ms, drift: -0.5%}
    script: [{at: 0s, move: [1000, 800]}]
faults:
  - {at: 2s, over: 14s, node: rising, link: {ping: 400ms}}
  - {at: 2s, over: 14s, node: falling, link: {ping: 40ms}}
  - {at: 4s, for: 2s, node: erratic, link: {ping: 450ms}}
  - {at: 9s, for: 3s, node: erratic, link: {ping: 160ms}}
  - {at: 14s, for: 1s, node: erratic, link: {ping: 500ms}}
expect:
  # Set about 3.5 s before the start, a clock is on average 13.5 s old, and 0.5% of that is 68 ms.
  all: {steady.clock_error_ms: 50..85, rising.clock_error_ms: 50..85, falling.clock_error_ms: 50..85}

# Four players, each with a wrong clock, estimate the hub's time over changing links.
# Compare `synclab run clock --plot DIR` with and without --set netcode.clock_sync=snap.
format: 1
name: clock
lesson: A client can track server time through a changing ping, if it steers gently and trusts its quickest samples.
chart: clock
duration: 20s
rules: {speed: 50}           # so that a crossing of the field lasts the whole match
players:
  - name: steady
    start: [0, 200]
    link: {ping: 100ms, jitter: 10ms}
    clock: {offset: 5s, drift: 0.01%}
    script: [{at: 0s, move: [1000, 200]}]
  - name: rising
    start: [0, 400]
    link: {ping: 40ms, jitter: 5ms}
    clock: {offset: -90s, drift: -0.01%}
    script: [{at: 0s, move: [1000, 400]}]
  - name: falling
    start: [0, 600]
    link: {ping: 400ms, jitter: 5ms}
    clock: {offset: 1h}
    script: [{at: 0s, move: [1000, 600]}]
  - name: erratic
    start: [0, 800]
    link: {ping: 200ms, jitter: 40ms}
    clock: {offset: 250ms, drift: 0.1%}
    script: [{at: 0s, move: [1000, 800]}]
faults:
  - {at: 2s, over: 14s, node: rising, link: {ping: 400ms}}   # `over` makes a ramp
  - {at: 2s, over: 14s, node: falling, link: {ping: 40ms}}
  - {at: 4s, for: 2s, node: erratic, link: {ping: 450ms}}    # `for` changes it back
  - {at: 9s, for: 3s, node: erratic, link: {ping: 160ms}}
  - {at: 14s, for: 1s, node: erratic, link: {ping: 500ms}}
expect:
  # Half the round trip is right at any ping. Only jitter misleads, by half the difference
  # between the two directions: for one sample, a mean of 0.56 times the jitter. An
  # estimate from many must beat that.
  all:
    steady.clock_error_ms: "<5"
    rising.clock_error_ms: "<5"
    falling.clock_error_ms: "<5"
    erratic.clock_error_ms: "<22"

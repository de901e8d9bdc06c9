# P1 orders (200, 0), then thinks better of it and orders (100, 0). The second order is
# held up, so the server walks P1 on past that point and then brings it back.
# With --set netcode.warp_distance=20 the error is too large to blend, and P1 warps.
format: 1
name: late-command
lesson: A late command makes a waiting client sluggish and a predicting client wrong, until it is corrected.
models: [authority, rollback]
duration: 4s
players:
  - name: P1
    start: [0, 0]
    link: {ping: 100ms}
    script:
      - {at: 50ms, move: [200, 0]}
      - {at: 500ms, move: [100, 0]}
  - name: P2                 # with no script or bot, it stands and watches
    start: [100, 140]
    link: {ping: 100ms}
faults:
  - {at: 450ms, for: 1500ms, node: P1, hold: up}   # packets wait, then all go at once
expect:
  all: {P1.x: 100, P1.y: 0}
  # One of the two presses shows nothing for the 1,450 ms that it is held.
  authority: {P1.response_ms.mean: ">=725"}
  # Both show at once. The error stays under the 100 units at which a client warps.
  rollback: {P1.response_ms.mean: "<34", P1.corrections: ">=1", P1.warps: 0}

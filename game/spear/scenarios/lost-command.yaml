# As late-command, but the second order is lost and never sent again.
# With --set netcode.resend=true it gets through, and P1 ends at (100, 0).
format: 1
name: lost-command
lesson: Without resending, a lost command never happened, even on the screen that predicted it.
models: [authority, rollback]
duration: 4s
netcode: {resend: false}
players:
  - name: P1
    start: [0, 0]
    link: {ping: 100ms}
    script:
      - {at: 50ms, move: [200, 0]}
      - {at: 500ms, move: [100, 0]}
  - name: P2
    start: [100, 140]
    link: {ping: 100ms}
faults:
  - {at: 450ms, for: 1500ms, node: P1, outage: up}   # up, down or both
expect:
  all: {P1.x: 200, P1.y: 0}
  # Its screen never showed the second order, so there is nothing to take back.
  authority: {P1.corrections: 0}
  # Its screen stopped at (100, 0), and has to be put right.
  rollback: {P1.corrections: ">=1"}

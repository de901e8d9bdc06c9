# Each tick costs the server 25 ms, and at 60 Hz it has 16.7. With --set tick_rate=30 it keeps up.
format: 1
name: overload
lesson: A server that cannot keep its tick slows the game for everyone, however good their links.
chart: ticks
models: [authority, rollback]
duration: 5s                 # game time, which here takes longer to play
tick_rate: 60
server: {tick_cost: 25ms}
players:
  - name: P1
    start: [0, 0]
    link: {ping: 20ms}
    script: [{at: 100ms, move: [400, 0]}]
  - name: P2
    start: [400, 200]
    link: {ping: 20ms}
    script: [{at: 100ms, move: [0, 200]}]
expect:
  # 300 ticks take 7.5 s, in which 450 fall due: about 150 are dropped from the schedule.
  # The game itself skips none, so both walks end where they should.
  all: {ticks: 300, tick_ms.mean: ">=25", overruns: ">=290", dropped_ticks: ">=100", P1.x: 400, P2.x: 0}

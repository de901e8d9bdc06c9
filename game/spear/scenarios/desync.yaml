# P2's copy of the world goes wrong by one hit point, as a determinism bug would make it.
# A desync is a failure, so `synclab run desync` exits 1.
format: 1
name: desync
lesson: Peers that share only commands must compare hashes, or they drift apart without knowing.
models: [lockstep, p2p-rollback]
duration: 4s
tick_rate: 60
players:
  - name: P1
    start: [0, 0]
    link: {ping: 60ms}
    script: [{at: 100ms, move: [300, 0]}]
  - name: P2
    start: [300, 200]
    link: {ping: 100ms}
    script: [{at: 100ms, move: [0, 200]}]
faults:
  - {at: 2s, node: P2, corrupt: hp}   # hp, x, y or random
expect:
  # Tick 120 ends at 2 s, so the fault spoils the next. It is traced to that very
  # tick, although the hashes cross later.
  all: {desync.tick: 121}

# P1 starts to walk away just as P2, on a slower link, throws at it.
# Try --ping 400,400, or --set netcode.max_rewind=0.
format: 1
name: spear
lesson: The same throw hits or misses depending on the model, and someone always pays for the lag.
duration: 3s
tick_rate: 10                # slow enough to follow tick by tick
netcode:                     # so generous that neither limit matters here
  max_rewind: 1500ms
  max_prediction: 1s
players:
  - name: P1
    start: [0, 0]
    link: {ping: 400ms}      # the round trip to the hub
    script:
      - {at: 50ms, move: [200, 0]}
  - name: P2
    start: [0, 140]
    link: {ping: 800ms}
    script:
      - {at: 50ms, throw: [0, 0]}
expect:
  all: {P2.throws: 1}
  # Both commands wait for the same tick, so P1 has no head start and sees the hit coming.
  lockstep: {P1.hits_taken: 1, P1.surprise_hits: 0}
  # The move reaches the server 200 ms before the throw: two ticks, and enough to escape.
  authority: {P1.hits_taken: 0, P1.x: 200}
  # The server turns P1 back to where P2 saw it. On its own screen P1 had got away.
  rollback: {P1.hits_taken: 1, P1.surprise_hits: 1}
  # Both commands count from when they were pressed.
  p2p-rollback: {P1.hits_taken: 1}

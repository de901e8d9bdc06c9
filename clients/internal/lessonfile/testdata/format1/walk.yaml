# P1 walks round a square, and P2 stands in the middle.
format: 1
duration: 5s
players:
  - start: [0, 0]
    link: {ping: 100ms}
    script:
      - {at: 200ms, move: [100, 0]}
      - {at: 1200ms, move: [100, 100]}
      - {at: 2200ms, move: [0, 100]}
      - {at: 3200ms, move: [0, 0]}
  - start: [50, 50]

# P2 throws at P1 through a wall. Then P1 crosses the maze, and P2 is sent into a wall.
format: 1
name: maze
lesson: A move sends only its goal; every node finds the same path, and walls stop spears.
duration: 9s
rules: {speed: 200, radius: 30}
map:                         # tiles of 100 units; tile (column, row) is centred on (100 x column, 100 x row)
  - "..#.."
  - ".#..."
  - ".#.#."
  - "...#."
  - "..#.."
players:
  - name: P1
    start: [0, 0]
    link: {ping: 60ms}
    script:
      - {at: 1500ms, move: [400, 400]}
  - name: P2
    start: [200, 200]
    link: {ping: 120ms}
    script:
      - {at: 100ms, throw: P1}          # where this screen shows P1
      - {at: 1500ms, move: [300, 200]}
monsters:
  - {name: guard, route: [[300, 0], [400, 0], [400, 200]]}
expect:
  all:
    # P1 stands within range for longer than the flight, so only the wall saves it.
    P2.throws: 1
    P1.hits_taken: 0
    # The way round is at most 1,200 units, or 6 s.
    P1.x: 400
    P1.y: 400
    # P2 stops at the wall's face, which is at x = 250.
    P2.x: 245..250
    P2.y: 200

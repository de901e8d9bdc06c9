# Two bots with the same traits and different pings, on a map that is the same from both ends.
# One match is mostly luck, so sweep it: synclab sweep firefight --vary P2.ping=20:260:40 --matches 100 --out out
format: 1
name: firefight
game: shooter
lesson: With an instant weapon, a slow player must lead its shots unless the server rewinds for it.
duration: 60s
tick_rate: 60
map:
  - "........"
  - ".#...#.."
  - ".#......"
  - "...##..."
  - "......#."
  - "..#...#."
  - "........"
players:
  - name: P1
    start: [0, 300]
    link: {ping: 20ms}
    bot: {}
  - name: P2
    start: [700, 300]
    link: {ping: 150ms}
    bot: {}
expect:
  all: {P1.throws: ">20", P2.throws: ">20", P2.bytes_up: "<600000", P2.bytes_down: "<900000"}
  # Each waits for its own ping, so P2 moves late and fires at where P1 was.
  authority: {P2.response_ms.mean: ">=150", P1.damage_share: ">50%"}
  # A press shows in the next frame, and on a steady link no prediction is wrong.
  rollback: {P1.response_ms.p50: "<20", P2.response_ms.p50: "<20", P1.corrections: 0, P2.corrections: 0}

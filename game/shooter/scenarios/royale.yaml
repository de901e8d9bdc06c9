# A hundred equal bots on links from good to bad. The map grows with their number, so each has as many
# neighbours with --players 25. The dead come back, so the load lasts.
format: 1
name: royale
game: shooter
lesson: With a hundred players, a server must tell each one only of those nearby.
duration: 60s
tick_rate: 30
rules: {range: 800}
netcode: {interest: 1000}    # under the server models; with 0, each client is told of everyone
map:
  tiles_each: 36
  repeat:
    - "......"
    - ".##..."
    - ".#...."
    - "......"
    - "....#."
    - "......"
players:
  - count: 100
    link: {ping: 20ms..140ms, jitter: 2ms}
    bot: {}
expect:
  all: {P1.throws: ">0"}

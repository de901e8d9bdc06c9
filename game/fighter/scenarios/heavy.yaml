# P1 swings heavies at random times. P2 stands still and holds back only when it has seen
# one begin. To find the ping at which that stops working:
# synclab sweep heavy --vary all.ping=0:160:20 --matches 50 --out out
format: 1
name: heavy
game: fighter
lesson: A move is blockable on reaction only while its startup outlasts the reaction and the netcode's delay together.
duration: 60s
tick_rate: 60
rules:
  hp: 10000                  # one long round
  heavy: {startup: 20f}      # 333 ms
players:
  - name: P1
    link: {ping: 30ms}
    bot: {jab: 0, throw: 0, guard: 0, block: false, punish: false}
  - name: P2
    link: {ping: 30ms}
    # The same person in every match: 230 ms on average, give or take 50.
    bot: {jab: 0, heavy: 0, throw: 0, guard: 0, walk: false, punish: false, reaction_offset_sd: 0}
expect:
  # The startup leaves about 100 ms to spare, so some reactions are in time and some are not.
  all: {P1.throws: 25..55, P2.throws: 0, P2.heavy_block_rate: 0.1..0.99}

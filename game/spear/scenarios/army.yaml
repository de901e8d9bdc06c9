# Two players give orders among a thousand monsters. The orders are scripted, so they are the same
# with any number: synclab run army --set monsters=10
format: 1
name: army
lesson: Peers send only commands, so an army costs them no bandwidth, while a server must describe it.
duration: 20s
tick_rate: 30
rules: {spear_speed: 1400, spear_range: 900}
map: {repeat: ["."], tiles_each: 800}
players:
  - name: P1
    start: [1200, 2000]
    link: {ping: 40ms}
    script:
      - {at: 1s, move: [1600, 1600]}
      - {at: 3s, throw: [2000, 1200]}
      - {at: 6s, move: [1600, 2400]}
      - {at: 9s, throw: [2000, 2800]}
      - {at: 12s, move: [1200, 2000]}
      - {at: 15s, throw: [400, 2000]}
  - name: P2
    start: [2700, 2000]
    link: {ping: 120ms}
    script:
      - {at: 2s, move: [2300, 2400]}
      - {at: 4s, throw: [1900, 2800]}
      - {at: 7s, move: [2300, 1600]}
      - {at: 10s, throw: [1900, 1200]}
      - {at: 13s, move: [2700, 2000]}
      - {at: 16s, throw: [3500, 2000]}
monsters:
  - count: 1000              # with no route, each patrols three places of its own
expect:
  all: {P1.throws: 3, P2.throws: 3}

# P3 joins while P1 is in the middle of a walk, and throws at P2, who later leaves.
format: 1
name: late-join
lesson: A newcomer is sent the world, orders and all, so it sees a walk that began before it came.
duration: 10s
players:
  - name: P1
    start: [0, 0]
    link: {ping: 60ms}
    script: [{at: 50ms, move: [800, 0]}]
  - name: P2
    start: [300, 500]
    link: {ping: 60ms}
    leaves: 8s
  - name: P3
    start: [300, 300]
    link: {ping: 60ms}
    joins: 3s
    script: [{at: 5s, throw: P2}]
expect:
  all:
    # P1 is 300 units along when P3 arrives. P3 sees it within 250 ms of walking, from then on.
    P3.view_error.p99: "<25"
    P1.x: 800
    # The newcomer is a full player.
    P3.hits: 1
    P2.hp: 9

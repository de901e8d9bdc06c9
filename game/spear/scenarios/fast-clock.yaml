# Each player throws whenever its own clock says that the cooldown is over, and one clock runs at double speed.
# This server believes the times that they send. Cure it with --set netcode.cooldowns=server.
format: 1
name: fast-clock
lesson: A server that believes a client's clock lets a fast one throw twice as often.
chart: timers
models: [authority]
duration: 6s
rules: {cooldown: 1s}
netcode: {cooldowns: client, clock_sync: free}   # nothing corrects the fast clock
players:
  - name: honest
    start: [0, 0]
    link: {ping: 60ms}
    script:
      - {at: 300ms, throw: [300, 0]}
      - {at: 1400ms, throw: [300, 0]}
      - {at: 2500ms, throw: [300, 0]}
      - {at: 3600ms, throw: [300, 0]}
      - {at: 4700ms, throw: [300, 0]}
  - name: hasty
    start: [0, 150]
    link: {ping: 60ms}
    clock: {drift: 100%}
    script:
      - {at: 300ms, throw: [300, 150]}
      - {at: 850ms, throw: [300, 150]}
      - {at: 1400ms, throw: [300, 150]}
      - {at: 1950ms, throw: [300, 150]}
      - {at: 2500ms, throw: [300, 150]}
      - {at: 3050ms, throw: [300, 150]}
      - {at: 3600ms, throw: [300, 150]}
      - {at: 4150ms, throw: [300, 150]}
      - {at: 4700ms, throw: [300, 150]}
      - {at: 5250ms, throw: [300, 150]}
expect:
  all: {honest.throws: 5, hasty.throws: 10, hasty.refused: 0}

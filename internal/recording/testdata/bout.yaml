# Three seconds of what format 2 adds: poses, a score, a knockout's pause, a path and two frame rates.
name: bout
game: fighter
lesson: A sample.
duration: 3s
tick_rate: 60
rules: {hp: 20, round_pause: 20f, heavy: {startup: 12f}}
paths: [{between: [P1, P2], link: {ping: 120ms, loss: 10%}}]
players:
  - start: [350, 270]
    link: {ping: 40ms}
    script: [{at: 100ms, jab: true}, {at: 700ms, heavy: true}, {at: 800ms, jab: true}, {at: 2s, stick: left}]
  - start: [450, 270]
    link: {ping: 60ms}
    frame_rate: 30
    script: [{at: 2100ms, jab: true}]

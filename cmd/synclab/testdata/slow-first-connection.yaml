# With --seed 8363, P2 takes longer than the timeout to connect over a lossy stream, and so loses its first press.
format: 1
name: slow-first-connection
game: shooter
models: [rollback]
duration: 7s
tick_rate: 64
frame_rate: 30
pipeline: {buffer: 0, apply: 1, display: 1}
netcode: {timeout: 2s, delivery: stream, congestion: true, command_rate: 30, moves: lead}
map: ["....", "....", "#.#.", "###."]
players:
  - name: P2
    start: [300, 0]
    link: {ping: 768ms, jitter: 0s, loss: 29%, distribution: uniform, duplicate: 10%}
    script: [{at: 868ms, move: down-left}, {at: 4161ms, move: up}]
  - {name: P3, start: [200, 100], link: {ping: 0s, jitter: 0s, loss: 0%}}
swap_seats: false

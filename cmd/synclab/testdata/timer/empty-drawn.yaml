# empty.yaml with both screens drawn in every tick.
game: empty
duration: 60s
players:
  - {link: {ping: 100ms}, script: [{at: 0s, button: down}]}
  - {link: {ping: 100ms}, script: [{at: 0s, button: down}]}
paths: [{between: [P1, P2], link: {ping: 100ms}}]

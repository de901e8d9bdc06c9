# Two peers on a direct path, who each hold a button down.
# A rollback library draws nothing, so the screens have the lowest rate that there is.
game: empty
duration: 60s
frame_rate: 10
players:
  - {link: {ping: 100ms}, script: [{at: 0s, button: down}]}
  - {link: {ping: 100ms}, script: [{at: 0s, button: down}]}
paths: [{between: [P1, P2], link: {ping: 100ms}}]

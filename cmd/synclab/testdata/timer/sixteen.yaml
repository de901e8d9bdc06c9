# Sixteen bots with the duel's rules.
duration: 20s
rules: {hp: 3, speed: 300, radius: 30, respawn: 1s, spear_speed: 1400, spear_radius: 10, spear_range: 900, cooldown: 800ms}
players:
  - {start: [50, 50], link: {ping: 100ms, jitter: 5ms, loss: 2%}, bot: {}}
  - {start: [350, 50], link: {ping: 100ms, jitter: 5ms, loss: 2%}, bot: {}}
  - {start: [650, 50], link: {ping: 100ms, jitter: 5ms, loss: 2%}, bot: {}}
  - {start: [950, 50], link: {ping: 100ms, jitter: 5ms, loss: 2%}, bot: {}}
  - {start: [50, 350], link: {ping: 100ms, jitter: 5ms, loss: 2%}, bot: {}}
  - {start: [350, 350], link: {ping: 100ms, jitter: 5ms, loss: 2%}, bot: {}}
  - {start: [650, 350], link: {ping: 100ms, jitter: 5ms, loss: 2%}, bot: {}}
  - {start: [950, 350], link: {ping: 100ms, jitter: 5ms, loss: 2%}, bot: {}}
  - {start: [50, 650], link: {ping: 100ms, jitter: 5ms, loss: 2%}, bot: {}}
  - {start: [350, 650], link: {ping: 100ms, jitter: 5ms, loss: 2%}, bot: {}}
  - {start: [650, 650], link: {ping: 100ms, jitter: 5ms, loss: 2%}, bot: {}}
  - {start: [950, 650], link: {ping: 100ms, jitter: 5ms, loss: 2%}, bot: {}}
  - {start: [50, 950], link: {ping: 100ms, jitter: 5ms, loss: 2%}, bot: {}}
  - {start: [350, 950], link: {ping: 100ms, jitter: 5ms, loss: 2%}, bot: {}}
  - {start: [650, 950], link: {ping: 100ms, jitter: 5ms, loss: 2%}, bot: {}}
  - {start: [950, 950], link: {ping: 100ms, jitter: 5ms, loss: 2%}, bot: {}}

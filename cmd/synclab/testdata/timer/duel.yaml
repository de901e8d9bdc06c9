# The built-in duel.
duration: 60s
rules: {hp: 3, speed: 300, radius: 30, respawn: 1s, spear_speed: 1400, spear_radius: 10, spear_range: 900, cooldown: 800ms}
players:
  - {start: [225, 500], link: {ping: 20ms}, bot: {}}
  - {start: [775, 500], link: {ping: 200ms}, bot: {}}

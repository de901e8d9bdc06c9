# P1 runs up to a corner and steps round it. P2 is waiting. Both react equally fast, never
# miss and die of one hit. peekers_advantage_ms is how much quicker P2 would have to be to
# hit first. Try --set netcode.moves=lead, or sweep it: --vary P2.ping=20:200:30
format: 1
name: peek
lesson: A predicting client sees round a corner before it is seen, and the holder's ping sets by how much.
duration: 4s
tick_rate: 128
rules:
  hp: 1
  speed: 300
  radius: 30
  spear_speed: 100000
  spear_radius: 100          # wide, so that no lag makes it miss and only timing decides
  spear_range: 900
  cooldown: 2s
map:
  - "......"
  - "..#..."
  - "..#..."
  - "..#..."
  - "..#..."
players:
  - name: P1
    start: [100, 400]
    link: {ping: 35ms}
    script: [{at: 100ms, move: [100, -40]}]
    bot: &sentry {strafe: false, dodge: false, reaction: 250ms, reaction_sd: 0, reaction_offset_sd: 0, aim_error: 0}
  - name: P2
    start: [500, 0]
    link: {ping: 35ms}
    bot: *sentry
peek: {peeker: P1, holder: P2}
expect:
  # On equal links, screens that show only the truth show the corner at the same time, to a frame.
  lockstep: {P1.peekers_advantage_ms: -25..25}
  authority: {P1.peekers_advantage_ms: -25..25}
  # The holder's ping and two ticks of interpolation, less half the peeker's ping: 33 ms.
  rollback: {P1.peekers_advantage_ms: 8..58}

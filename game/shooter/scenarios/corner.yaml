# P1 steps out from behind a wall and counter-strafes to a stop. P2 is waiting. Both react equally
# fast, never miss on their own screens and die of one hit. peekers_advantage_ms is how much
# quicker P2 would have to be to hit first. Sweep it: --vary P2.ping=20:200:30
format: 1
name: corner
game: shooter
lesson: Under rollback, the peeker's advantage is the holder's ping and buffers, and not its own ping.
duration: 2500ms
tick_rate: 128
rules: {hp: 1, cooldown: 2s, respawn: 5s}
netcode: {max_rewind: 1s}    # so that the cap decides nothing
map:
  - "......"
  - "..#..."
  - "..#..."
players:
  - name: P1
    start: [100, 150]
    link: {ping: 35ms}
    script: [{at: 100ms, move: up}, {at: 500ms, move: down}, {at: 600ms, move: rest}]
    bot: &sentry {strafe: false, reaction: 250ms, reaction_sd: 0, reaction_offset_sd: 0, aim_error: 0, tracking: 0}
  - name: P2
    start: [500, 0]
    link: {ping: 35ms}
    bot: *sentry
peek: {peeker: P1, holder: P2}
expect:
  # On equal links, screens that show only the truth show the corner at the same time, to a frame.
  lockstep: {P1.peekers_advantage_ms: -17..17}
  authority: {P1.peekers_advantage_ms: -17..17}
  # The holder's ping, two ticks of interpolation and one of lead: 58 ms, to a frame.
  rollback: {P1.peekers_advantage_ms: 41..76}

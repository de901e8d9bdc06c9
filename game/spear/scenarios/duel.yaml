# Two bots with the same traits and different pings. One match is mostly luck, so
# sweep it: synclab sweep duel --vary P2.ping=20:300:40 --matches 100 --out out
format: 1
name: duel
lesson: Between equal players, the model decides whether a high ping costs damage or response time.
duration: 60s
tick_rate: 60
rules:                       # the default rules are too slow for lag to matter
  hp: 3
  speed: 300                 # units a second
  radius: 30
  respawn: 1s
  spear_speed: 1400
  spear_radius: 10
  spear_range: 900
  cooldown: 800ms
players:
  - name: P1
    start: [225, 500]
    link: {ping: 20ms}       # or a profile such as lte, or {trace: player.log}
    bot: {}                  # the default duellist; or set traits, as in {reaction: 300ms}
  - name: P2
    start: [775, 500]
    link: {ping: 200ms}
    bot: {}
expect:
  # A throw about every 900 ms while both live, whatever the ping, at under 6 kB/s.
  all: {P1.throws: 40..75, P2.throws: 40..75, P2.bytes_up: "<360000", P2.bytes_down: "<360000"}
  # Even the fast player waits for the path between them, (20 + 200) / 2.
  lockstep: {P1.response_ms.mean: ">=110", P2.response_ms.mean: ">=110"}
  # Each waits for its own ping, so P2 aims and dodges late.
  authority: {P1.response_ms.mean: "<110", P2.response_ms.mean: ">=200", P1.damage_share: ">50%"}
  # A press shows within a tick and a frame.
  rollback: {P1.response_ms.p50: "<34", P2.response_ms.p50: "<34"}
  # The 110 ms path fits the prediction window, so peers guess instead of waiting.
  p2p-rollback: {P2.response_ms.p50: "<110", P1.rollbacks: ">0", P2.rollbacks: ">0"}

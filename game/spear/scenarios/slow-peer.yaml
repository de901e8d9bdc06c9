# Eight bots. P8 has a poor link, which also goes dead for a second.
format: 1
name: slow-peer
lesson: Among peers one bad link stalls everyone; with a server it hurts only its owner.
duration: 10s
rules: {hp: 10, speed: 300, radius: 30, respawn: 1s, spear_speed: 1400, spear_radius: 10, spear_range: 900, cooldown: 800ms}
players:                     # with no names or starts, P1 to P8 stand in a ring
  - &good {link: {ping: 40ms}, bot: {}}
  - *good
  - *good
  - *good
  - *good
  - *good
  - *good
  - {link: {ping: 250ms, jitter: 20ms, loss: 5%}, bot: {}}
faults:
  - {at: 4s, for: 1s, node: P8, outage: both}
expect:
  # P1 waits for the path to P8, (40 + 250) / 2, and sits out most of P8's outage.
  lockstep: {P1.response_ms.mean: ">=145", P1.stall_ms: ">=500", P8.stall_caused_ms: ">=500"}
  # P1 waits for its own ping only, and never stalls.
  authority: {P1.response_ms.mean: "<145", P8.response_ms.mean: ">=250", P1.stall_ms: 0, P8.stall_ms: ">=500"}
  rollback: {P1.response_ms.p50: "<34", P1.stall_ms: 0, P8.stall_caused_ms: 0}
  # Guessing covers only 133 ms of the outage.
  p2p-rollback: {P1.stall_ms: ">=500", P8.stall_caused_ms: ">=500"}

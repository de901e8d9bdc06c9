# Four players race from x = 0, and three of them cheat. A fifth throws faster than the cooldown allows, at
# nobody, and claims hits: see what it gets with --model rollback --set netcode.hits=client.
format: 1
name: cheat
lesson: A server that keeps its own time and judges the hits gives a cheat no more than the rewind cap.
models: [authority, rollback]
duration: 5s
rules: {cooldown: 2s}
netcode: {max_rewind: 250ms}
players:
  - name: honest
    start: [0, 0]
    link: &link {ping: 80ms, jitter: 5ms}
    script: [{at: 1100ms, move: [1000, 0]}]
  - name: speeder
    start: [0, 150]
    link: *link
    clock: {drift: 100%}          # its clock runs at double speed
    script: [{at: 1100ms, move: [1000, 150]}]
  - name: holder
    start: [0, 300]
    link: *link
    cheat: {hold_commands: 1s}    # it keeps commands back and releases them together
    script: [{at: 1100ms, move: [1000, 300]}]
  - name: forger
    start: [0, 450]
    link: *link
    cheat: {forge_time: -1s}      # it claims to have pressed a second earlier
    script: [{at: 1100ms, move: [1000, 450]}]
  - name: spammer
    start: [0, 600]
    link: *link
    cheat: {claim_hits: true}
    script:
      - {at: 1s, throw: [300, 600]}
      - {at: 1200ms, throw: [300, 600]}
      - {at: 1400ms, throw: [300, 600]}
      - {at: 1600ms, throw: [300, 600]}
      - {at: 3500ms, throw: [300, 600]}
expect:
  # 3.9 s of walking is 390 units, and the cap is worth 25 more.
  all:
    honest.x: 380..392
    speeder.x: 300..415
    holder.x: 280..415
    forger.x: 380..415
    spammer.throws: 2
    spammer.refused: 3
    spammer.hits: 0
  # This server runs a move when it arrives, so lying gains nothing at all.
  authority: {speeder.x: "<=392", forger.x: "<=392"}
  # This one uses them, and cuts those that its own measurements rule out.
  rollback: {honest.limited_stamps: 0, holder.limited_stamps: ">=1", forger.limited_stamps: ">=1"}

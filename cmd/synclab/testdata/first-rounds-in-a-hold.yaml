# With --seed 86325, authority broke "a match recovers once its faults are over": from 14.695s, P2's median response is 331ms, and 167ms without the faults
format: 1
name: soak-86325
game: fighter
models: [authority]
duration: 18s
tick_rate: 128
frame_rate: 60
rules:
  hp: 100
  speed: 600
  hit_stop: 2f
  round_pause: 10f
  jab:
    startup: 5f
    active: 2f
    recovery: 1f
    hit_stun: 15f
    block_stun: 11f
    damage: 6
    reach: 800
    pushback: 400
  heavy:
    startup: 20f
    active: 3f
    recovery: 28f
    hit_stun: 32f
    block_stun: 15f
    damage: 18
    reach: 800
    pushback: 0
  throw: {startup: 6f, active: 2f, recovery: 22f, hit_stun: 24f, damage: 14, reach: 35, pushback: 0}
players:
  - name: P1
    start: [180, 225]
    link: {ping: 41ms, jitter: 0s, loss: 0%}
    script:
      - {at: 3457ms, stick: neutral}
      - {at: 6460ms, jab: true}
      - {at: 6597ms, throw: true}
      - {at: 6641ms, stick: right}
      - {at: 7568ms, jab: true}
      - {at: 7774ms, heavy: true}
      - {at: 8582ms, jab: true}
      - {at: 8851ms, stick: neutral}
      - {at: 8855ms, heavy: true}
      - {at: 9002ms, stick: neutral}
      - {at: 9413ms, jab: true}
      - {at: 9676ms, stick: neutral}
      - {at: 10572ms, jab: true}
      - {at: 10854ms, throw: true}
      - {at: 11038ms, stick: neutral}
      - {at: 11203ms, heavy: true}
      - {at: 11209ms, throw: true}
      - {at: 11447ms, stick: right}
      - {at: 11615ms, heavy: true}
  - name: P2
    start: [620, 225]
    link:
      ping: 141ms
      jitter: 0s
      loss: 0%
      up: {distribution: uniform, burst: 150ms, duplicate: 10%, rate: 119.624kbit}
      down: {distribution: uniform, burst: 150ms, duplicate: 10%, rate: 111.612kbit}
    script:
      - {at: 1765ms, stick: neutral}
      - {at: 2039ms, stick: right}
      - {at: 2077ms, stick: left}
      - {at: 2177ms, stick: left}
      - {at: 2471ms, heavy: true}
      - {at: 2719ms, stick: neutral}
      - {at: 2723ms, stick: left}
      - {at: 2740ms, jab: true}
      - {at: 2845ms, stick: neutral}
      - {at: 3018ms, stick: left}
      - {at: 3315ms, stick: left}
      - {at: 3330ms, heavy: true}
      - {at: 3621ms, stick: right}
      - {at: 3842ms, stick: neutral}
      - {at: 3981ms, stick: right}
      - {at: 4055ms, stick: left}
      - {at: 4139ms, stick: left}
      - {at: 4412ms, jab: true}
      - {at: 4456ms, stick: left}
      - {at: 4663ms, jab: true}
      - {at: 4806ms, throw: true}
      - {at: 4882ms, stick: right}
      - {at: 5041ms, throw: true}
      - {at: 5097ms, stick: left}
      - {at: 5142ms, stick: neutral}
      - {at: 5155ms, heavy: true}
      - {at: 5182ms, throw: true}
      - {at: 5290ms, heavy: true}
      - {at: 5316ms, heavy: true}
      - {at: 5389ms, jab: true}
      - {at: 5459ms, heavy: true}
      - {at: 5657ms, stick: left}
      - {at: 5673ms, heavy: true}
      - {at: 5797ms, throw: true}
      - {at: 5914ms, heavy: true}
      - {at: 6070ms, stick: right}
      - {at: 6294ms, stick: neutral}
      - {at: 6592ms, throw: true}
      - {at: 6827ms, heavy: true}
      - {at: 6978ms, heavy: true}
      - {at: 7246ms, stick: left}
      - {at: 7434ms, stick: right}
      - {at: 7567ms, jab: true}
      - {at: 7696ms, heavy: true}
      - {at: 7749ms, throw: true}
      - {at: 7816ms, heavy: true}
      - {at: 7868ms, throw: true}
      - {at: 8112ms, stick: neutral}
      - {at: 8246ms, jab: true}
      - {at: 8454ms, heavy: true}
      - {at: 8534ms, stick: left}
      - {at: 8641ms, stick: neutral}
      - {at: 8694ms, stick: neutral}
      - {at: 8859ms, heavy: true}
      - {at: 8889ms, stick: neutral}
      - {at: 9156ms, jab: true}
      - {at: 9161ms, heavy: true}
      - {at: 9270ms, throw: true}
      - {at: 9521ms, jab: true}
      - {at: 9733ms, stick: left}
      - {at: 9814ms, stick: right}
      - {at: 10021ms, stick: neutral}
      - {at: 10085ms, stick: neutral}
      - {at: 10209ms, stick: left}
      - {at: 10244ms, stick: neutral}
      - {at: 10386ms, throw: true}
      - {at: 10458ms, stick: neutral}
      - {at: 10604ms, stick: neutral}
      - {at: 10664ms, stick: neutral}
      - {at: 10686ms, heavy: true}
      - {at: 10886ms, heavy: true}
      - {at: 11165ms, throw: true}
      - {at: 11383ms, jab: true}
      - {at: 11478ms, throw: true}
      - {at: 11717ms, jab: true}
      - {at: 11866ms, jab: true}
      - {at: 12100ms, jab: true}
      - {at: 12174ms, heavy: true}
      - {at: 12379ms, jab: true}
      - {at: 12480ms, throw: true}
      - {at: 12561ms, heavy: true}
      - {at: 12642ms, stick: neutral}
      - {at: 12787ms, stick: left}
      - {at: 13013ms, throw: true}
      - {at: 15117ms, jab: true}
      - {at: 15198ms, heavy: true}
      - {at: 15443ms, jab: true}
      - {at: 15684ms, stick: left}
      - {at: 15709ms, stick: right}
      - {at: 15739ms, throw: true}
      - {at: 15873ms, throw: true}
      - {at: 16089ms, stick: right}
      - {at: 16341ms, throw: true}
      - {at: 16584ms, stick: left}
      - {at: 16840ms, throw: true}
      - {at: 17013ms, jab: true}
    joins: 1765ms
swap_seats: false
faults:
  - {at: 1613ms, for: 1840ms, node: server, freeze: true}
  - {at: 2978ms, for: 2589ms, node: server, hold: up}
  - {at: 3632ms, for: 1241ms, node: server, freeze: true}

# With --seed 17831, p2p-rollback broke "a match recovers once its faults are over": from 11.667s, P1's median notice of P2 is 490.825ms, and 164.492ms without the faults
format: 1
name: soak-17831
models: [p2p-rollback]
duration: 15s
tick_rate: 10
frame_rate: 60
rules:
  hp: 10
  speed: 100
  radius: 50
  damage: 1
  respawn: 5s
  spear_speed: 300
  spear_radius: 5
  spear_range: 300
  cooldown: 0s
netcode: {input_delay: 66ms}
players:
  - name: P1
    start: [200, 200]
    link:
      ping: 42ms
      jitter: 0s
      loss: 0%
      up: {loss: 14%, rate: 18.64kbit}
      down: {loss: 14%, rate: 30.852kbit}
    script:
      - {at: 2684ms, stop: true}
      - {at: 2698ms, throw: [214, 232]}
      - {at: 2700ms, move: [400, 284]}
      - {at: 2710ms, throw: P1}
      - {at: 2725ms, move: [365, 157]}
      - {at: 2736ms, throw: P1}
      - {at: 2791ms, move: [344, 7]}
      - {at: 2841ms, throw: [-69, 15]}
      - {at: 2898ms, throw: P2}
      - {at: 2924ms, move: [-90, 475]}
      - {at: 2979ms, move: [-15, 392]}
      - {at: 2998ms, throw: [-95, 48]}
      - {at: 3040ms, throw: P1}
      - {at: 3047ms, stop: true}
      - {at: 3054ms, throw: P2}
      - {at: 3087ms, stop: true}
      - {at: 3090ms, move: [351, 384]}
      - {at: 3110ms, throw: [158, 75]}
      - {at: 3133ms, move: [201, 271]}
      - {at: 3139ms, throw: P2}
      - {at: 3172ms, throw: P2}
      - {at: 3196ms, throw: [368, 463]}
      - {at: 3253ms, throw: P1}
      - {at: 3263ms, throw: P1}
      - {at: 3288ms, move: [-43, 381]}
      - {at: 3309ms, throw: P2}
      - {at: 3339ms, stop: true}
      - {at: 3364ms, throw: P2}
      - {at: 3401ms, move: [171, 360]}
      - {at: 3452ms, throw: P2}
      - {at: 3481ms, stop: true}
      - {at: 3507ms, throw: P2}
      - {at: 3549ms, stop: true}
      - {at: 3553ms, stop: true}
      - {at: 3604ms, move: [229, 269]}
      - {at: 3626ms, move: [175, 216]}
      - {at: 3662ms, move: [-37, 291]}
      - {at: 3700ms, move: [107, -23]}
      - {at: 3737ms, stop: true}
      - {at: 3768ms, stop: true}
      - {at: 3787ms, throw: P2}
      - {at: 3800ms, throw: [331, -7]}
      - {at: 3839ms, throw: P1}
      - {at: 3852ms, throw: P1}
      - {at: 3882ms, move: [467, 67]}
      - {at: 3922ms, throw: P2}
      - {at: 3978ms, move: [-63, 84]}
      - {at: 3989ms, throw: P1}
      - {at: 8077ms, stop: true}
      - {at: 8112ms, move: [54, 199]}
      - {at: 8157ms, throw: P1}
      - {at: 8204ms, move: [421, -3]}
      - {at: 8204ms, throw: P1}
      - {at: 8261ms, move: [298, 124]}
      - {at: 8309ms, move: [36, 65]}
      - {at: 8309ms, stop: true}
      - {at: 8349ms, throw: P2}
      - {at: 8351ms, throw: P2}
      - {at: 8357ms, throw: P1}
      - {at: 8385ms, move: [441, 294]}
      - {at: 8394ms, move: [156, 53]}
      - {at: 8447ms, throw: P1}
      - {at: 8486ms, throw: [130, 149]}
      - {at: 8502ms, stop: true}
      - {at: 8541ms, move: [175, 110]}
      - {at: 8588ms, throw: P2}
      - {at: 8616ms, move: [104, 7]}
      - {at: 8665ms, move: [-32, 364]}
      - {at: 8687ms, throw: [19, -46]}
      - {at: 8714ms, move: [380, 455]}
      - {at: 8734ms, throw: P1}
      - {at: 8790ms, throw: P2}
      - {at: 8835ms, throw: P2}
      - {at: 8860ms, move: [396, -63]}
      - {at: 8881ms, move: [-43, 378]}
      - {at: 8912ms, throw: [-3, 5]}
      - {at: 8954ms, move: [258, 226]}
      - {at: 8956ms, move: [-66, 229]}
      - {at: 8990ms, move: [453, 101]}
      - {at: 9024ms, throw: P2}
      - {at: 9045ms, move: [101, 420]}
      - {at: 9078ms, move: [165, 282]}
      - {at: 9096ms, throw: P2}
      - {at: 9132ms, throw: P1}
      - {at: 9470ms, stop: true}
      - {at: 9513ms, throw: P2}
      - {at: 9536ms, throw: P2}
      - {at: 9577ms, throw: P1}
      - {at: 9626ms, move: [467, 162]}
      - {at: 9666ms, throw: P2}
      - {at: 9699ms, stop: true}
      - {at: 9722ms, throw: P2}
      - {at: 9749ms, move: [243, -39]}
      - {at: 9785ms, stop: true}
      - {at: 9785ms, throw: P2}
      - {at: 9822ms, stop: true}
      - {at: 9872ms, throw: P1}
      - {at: 9921ms, move: [223, 20]}
  - name: P2
    start: [300, 300]
    link:
      ping: 53ms
      jitter: 0s
      loss: 0%
      up: {jitter: 7ms, distribution: pareto, rate: 25.96kbit}
      down: {jitter: 7ms, distribution: pareto, rate: 41.445kbit}
    script:
      - {at: 1160ms, move: [-37, 221]}
      - {at: 1218ms, throw: P2}
      - {at: 1258ms, move: [110, 369]}
      - {at: 1297ms, stop: true}
      - {at: 1353ms, move: [-26, 16]}
      - {at: 1399ms, move: [321, 253]}
      - {at: 1417ms, move: [172, 335]}
      - {at: 1421ms, move: [186, 472]}
      - {at: 1429ms, move: [-62, 86]}
      - {at: 1435ms, move: [342, 157]}
      - {at: 1490ms, move: [329, 270]}
      - {at: 1518ms, move: [493, 278]}
      - {at: 1576ms, move: [55, 401]}
      - {at: 1591ms, throw: P2}
      - {at: 1618ms, move: [400, 428]}
      - {at: 1638ms, throw: P2}
      - {at: 1655ms, throw: P1}
      - {at: 1666ms, throw: P1}
      - {at: 1682ms, move: [330, 165]}
      - {at: 1703ms, move: [392, 131]}
      - {at: 1711ms, throw: P2}
      - {at: 1752ms, throw: [205, 176]}
      - {at: 1783ms, move: [174, 461]}
      - {at: 1804ms, move: [411, 177]}
      - {at: 1836ms, throw: P1}
      - {at: 1893ms, throw: P2}
      - {at: 1910ms, throw: [200, 131]}
      - {at: 1926ms, move: [-46, 90]}
      - {at: 1926ms, throw: P2}
      - {at: 1954ms, move: [396, 189]}
      - {at: 2006ms, stop: true}
      - {at: 2064ms, move: [215, 181]}
      - {at: 2122ms, stop: true}
      - {at: 2179ms, move: [-53, 306]}
      - {at: 2236ms, throw: P1}
      - {at: 2243ms, stop: true}
      - {at: 2259ms, move: [353, 403]}
      - {at: 2268ms, throw: [-71, 452]}
      - {at: 2297ms, move: [452, 256]}
      - {at: 2336ms, move: [319, 78]}
      - {at: 2350ms, move: [39, 100]}
      - {at: 2352ms, move: [425, -36]}
      - {at: 2373ms, move: [403, 118]}
      - {at: 2398ms, move: [321, 89]}
      - {at: 2422ms, throw: P1}
      - {at: 2454ms, move: [491, 438]}
      - {at: 2454ms, stop: true}
      - {at: 2509ms, move: [372, -63]}
      - {at: 2513ms, throw: P1}
      - {at: 2565ms, move: [498, 339]}
      - {at: 2596ms, throw: P2}
      - {at: 2634ms, throw: P2}
      - {at: 2688ms, throw: [31, 489]}
      - {at: 2693ms, move: [90, -96]}
      - {at: 2752ms, move: [326, 410]}
      - {at: 2754ms, throw: P2}
      - {at: 2774ms, move: [277, 76]}
      - {at: 2805ms, throw: P2}
      - {at: 2823ms, move: [327, 464]}
      - {at: 2824ms, move: [372, 460]}
      - {at: 2866ms, throw: P2}
      - {at: 2889ms, move: [176, 464]}
      - {at: 2892ms, move: [319, -89]}
      - {at: 2939ms, throw: P2}
      - {at: 2956ms, move: [306, 68]}
      - {at: 2994ms, move: [37, 263]}
      - {at: 3018ms, move: [40, 402]}
      - {at: 3053ms, stop: true}
      - {at: 3079ms, stop: true}
      - {at: 3104ms, move: [443, 283]}
      - {at: 3157ms, move: [60, 478]}
      - {at: 3187ms, throw: [344, -87]}
      - {at: 3233ms, move: [148, 156]}
      - {at: 3268ms, move: [-44, 214]}
      - {at: 3292ms, move: [143, 107]}
      - {at: 3333ms, throw: P1}
      - {at: 3375ms, throw: [68, 20]}
      - {at: 3423ms, throw: [327, 329]}
      - {at: 3471ms, throw: P1}
      - {at: 3478ms, move: [256, -28]}
      - {at: 7348ms, throw: P2}
      - {at: 7392ms, throw: [-49, -78]}
      - {at: 7403ms, move: [-2, 152]}
      - {at: 7457ms, throw: [256, -7]}
      - {at: 7488ms, move: [289, 136]}
      - {at: 7496ms, throw: P2}
      - {at: 7513ms, move: [475, 159]}
      - {at: 7522ms, throw: P2}
      - {at: 7580ms, throw: P1}
      - {at: 7580ms, throw: P2}
      - {at: 7625ms, move: [377, -56]}
      - {at: 7640ms, move: [-26, 72]}
      - {at: 7662ms, stop: true}
      - {at: 7689ms, throw: P1}
      - {at: 7727ms, throw: P2}
      - {at: 7784ms, move: [302, -68]}
      - {at: 7811ms, move: [116, 233]}
      - {at: 7866ms, move: [338, 269]}
      - {at: 7885ms, move: [288, -89]}
      - {at: 7900ms, move: [-77, 98]}
      - {at: 7920ms, throw: P2}
      - {at: 7965ms, throw: P1}
      - {at: 8009ms, move: [206, 205]}
      - {at: 8025ms, throw: P1}
      - {at: 8082ms, move: [419, 396]}
      - {at: 8083ms, throw: P2}
      - {at: 8137ms, throw: P1}
      - {at: 8144ms, throw: P2}
      - {at: 8148ms, throw: P2}
      - {at: 8193ms, move: [255, 71]}
      - {at: 8207ms, stop: true}
      - {at: 8254ms, throw: P2}
      - {at: 8277ms, throw: P2}
      - {at: 8282ms, move: [375, 29]}
      - {at: 8285ms, move: [494, 495]}
      - {at: 8317ms, throw: P1}
      - {at: 8325ms, throw: P2}
      - {at: 8362ms, move: [362, -45]}
      - {at: 8381ms, move: [-13, 31]}
      - {at: 8435ms, move: [289, 198]}
      - {at: 8463ms, move: [-35, 131]}
      - {at: 8463ms, move: [118, 434]}
      - {at: 8505ms, move: [331, 366]}
      - {at: 8517ms, move: [488, 255]}
      - {at: 8524ms, move: [247, 16]}
      - {at: 8540ms, move: [-18, 339]}
      - {at: 8548ms, move: [428, 355]}
      - {at: 8601ms, move: [-100, -97]}
      - {at: 8612ms, move: [421, -85]}
      - {at: 8627ms, move: [-13, 283]}
      - {at: 8680ms, move: [485, 257]}
      - {at: 8721ms, move: [7, 98]}
      - {at: 8749ms, move: [-5, 153]}
      - {at: 8776ms, move: [435, 60]}
      - {at: 8805ms, move: [-77, 83]}
      - {at: 8813ms, throw: P1}
      - {at: 8842ms, throw: [432, 44]}
      - {at: 8886ms, throw: P2}
      - {at: 8893ms, stop: true}
      - {at: 8934ms, throw: P2}
      - {at: 8970ms, stop: true}
      - {at: 9011ms, throw: P1}
      - {at: 9033ms, throw: P2}
      - {at: 9036ms, throw: [162, -54]}
      - {at: 9090ms, throw: P2}
      - {at: 9132ms, move: [208, 346]}
      - {at: 9190ms, move: [97, 345]}
      - {at: 9193ms, move: [336, 487]}
      - {at: 9216ms, throw: P1}
      - {at: 9216ms, throw: [458, 311]}
      - {at: 9268ms, throw: P2}
      - {at: 9293ms, move: [-93, 59]}
      - {at: 9328ms, move: [177, 189]}
      - {at: 9372ms, throw: [-76, 427]}
      - {at: 9418ms, throw: [225, -17]}
      - {at: 9426ms, stop: true}
      - {at: 9462ms, move: [467, 418]}
      - {at: 9464ms, throw: P2}
      - {at: 9497ms, stop: true}
      - {at: 9506ms, move: [108, 472]}
      - {at: 9531ms, stop: true}
      - {at: 9541ms, throw: [-65, 211]}
      - {at: 9594ms, stop: true}
      - {at: 9595ms, stop: true}
      - {at: 9624ms, move: [258, 153]}
      - {at: 9651ms, move: [20, 303]}
      - {at: 9683ms, throw: P2}
      - {at: 9708ms, move: [67, 444]}
      - {at: 9766ms, stop: true}
      - {at: 9805ms, move: [-88, 91]}
      - {at: 9828ms, move: [302, 456]}
      - {at: 9845ms, move: [0, 255]}
      - {at: 9890ms, throw: [392, 441]}
      - {at: 9913ms, move: [112, 371]}
      - {at: 9917ms, move: [423, 438]}
      - {at: 9953ms, throw: [135, 308]}
      - {at: 9979ms, throw: P1}
      - {at: 10015ms, throw: P2}
      - {at: 10027ms, throw: P1}
      - {at: 10028ms, throw: P2}
      - {at: 10037ms, move: [467, 359]}
      - {at: 10078ms, move: [258, 401]}
      - {at: 10113ms, move: [82, 77]}
      - {at: 10144ms, throw: P1}
      - {at: 10156ms, move: [-18, -65]}
      - {at: 10171ms, throw: P2}
      - {at: 10217ms, move: [162, -22]}
      - {at: 10263ms, throw: P1}
      - {at: 10294ms, throw: [419, 166]}
      - {at: 10306ms, move: [207, 106]}
      - {at: 10324ms, stop: true}
      - {at: 10377ms, move: [103, -60]}
      - {at: 10377ms, stop: true}
      - {at: 10400ms, move: [66, 328]}
      - {at: 10402ms, move: [64, 330]}
      - {at: 10461ms, throw: P2}
      - {at: 10508ms, move: [440, 209]}
      - {at: 10510ms, move: [430, 497]}
      - {at: 10522ms, throw: P1}
      - {at: 10531ms, move: [297, 427]}
      - {at: 10565ms, throw: P2}
      - {at: 10607ms, throw: [41, 46]}
      - {at: 10649ms, move: [477, -24]}
      - {at: 11681ms, throw: [341, 113]}
      - {at: 11720ms, throw: [20, -46]}
      - {at: 11774ms, throw: [12, -76]}
      - {at: 11805ms, move: [181, 61]}
      - {at: 11836ms, throw: P2}
      - {at: 11893ms, throw: P2}
swap_seats: false
faults:
  - {at: 1013ms, for: 97ms, node: P2, outage: both}
  - {at: 1132ms, for: 1326ms, node: P1, freeze: true}
  - {at: 1575ms, for: 652ms, node: server, outage: up}
  - {at: 1870ms, for: 1373ms, node: P2, hold: down}

# With --seed 18550, p2p-rollback broke "a match recovers once its faults are over": in the 3s from 18.474s, P4's link carries 3703 bytes up, and 2415 without the faults
format: 1
name: soak-18550
models: [p2p-rollback]
duration: 22s
tick_rate: 64
frame_rate: 60
rules:
  hp: 1
  speed: 300
  radius: 50
  damage: 1
  respawn: 500ms
  spear_speed: 20000
  spear_radius: 5
  spear_range: 900
  cooldown: 300ms
netcode: {max_catch_up: 30, delivery: stream, congestion: true}
players:
  - name: P1
    start: [100, 200]
    link:
      ping: 1ms
      jitter: 0s
      loss: 0%
      up: {loss: 20%, distribution: pareto, ordered: true, duplicate: 10%, rate: 140.832kbit}
      down: {loss: 20%, distribution: pareto, ordered: true, duplicate: 10%, rate: 986.472kbit}
    clock: {offset: -53759ms, drift: 0.78%}
    script:
      - {at: 712ms, move: [262, 194]}
      - {at: 768ms, move: [502, 150]}
      - {at: 809ms, throw: [414, -15]}
  - name: P2
    start: [100, 100]
    link:
      ping: 279ms
      jitter: 0s
      loss: 0%
      up:
        jitter: 7ms
        loss: 15%
        distribution: pareto
        ordered: true
        duplicate: 10%
        rate: 125.673kbit
      down:
        jitter: 7ms
        loss: 15%
        distribution: pareto
        ordered: true
        duplicate: 10%
        rate: 858.427kbit
    clock: {offset: -1612ms, drift: 0.63%}
    script:
      - {at: 0s, stop: true}
      - {at: 25ms, stop: true}
      - {at: 40ms, move: [582, 109]}
      - {at: 95ms, move: [542, 530]}
      - {at: 129ms, throw: P4}
      - {at: 173ms, throw: P2}
      - {at: 206ms, move: [489, 376]}
      - {at: 229ms, throw: P1}
      - {at: 233ms, stop: true}
      - {at: 249ms, move: [398, 441]}
      - {at: 275ms, stop: true}
      - {at: 316ms, throw: P2}
      - {at: 352ms, throw: M1}
      - {at: 378ms, throw: M1}
      - {at: 408ms, throw: M1}
      - {at: 433ms, move: [560, 264]}
      - {at: 453ms, move: [423, 383]}
      - {at: 505ms, throw: P1}
      - {at: 511ms, move: [446, 48]}
      - {at: 529ms, stop: true}
      - {at: 935ms, move: [503, 36]}
      - {at: 1798ms, move: [506, 308]}
      - {at: 1813ms, throw: [74, 492]}
      - {at: 1867ms, move: [446, -31]}
      - {at: 2019ms, move: [-34, 15]}
      - {at: 2035ms, throw: P2}
      - {at: 7195ms, throw: P1}
      - {at: 7230ms, stop: true}
  - name: P4
    start: [100, 0]
    link:
      ping: 43ms
      jitter: 0s
      loss: 0%
      up:
        jitter: 48ms
        loss: 12%
        distribution: uniform
        ordered: true
        duplicate: 10%
        rate: 148.24kbit
      down:
        jitter: 48ms
        loss: 12%
        distribution: uniform
        ordered: true
        duplicate: 10%
        rate: 745.876kbit
    netcode: {max_prediction: 250ms}
    script:
      - {at: 2186ms, stop: true}
      - {at: 2209ms, move: [524, 314]}
      - {at: 2262ms, stop: true}
      - {at: 2320ms, move: [26, -52]}
      - {at: 2373ms, move: [110, -16]}
      - {at: 2425ms, move: [591, 86]}
      - {at: 2430ms, move: [-48, 60]}
      - {at: 2430ms, move: [54, 333]}
      - {at: 2443ms, move: [-97, 362]}
      - {at: 2498ms, move: [87, 554]}
      - {at: 2554ms, move: [-99, 273]}
      - {at: 2589ms, move: [221, 25]}
      - {at: 2604ms, move: [45, 57]}
      - {at: 2647ms, throw: [60, 389]}
      - {at: 2668ms, throw: [318, 266]}
      - {at: 2678ms, throw: P4}
      - {at: 2718ms, move: [261, 482]}
      - {at: 2729ms, throw: P4}
      - {at: 2737ms, move: [63, 368]}
      - {at: 2773ms, move: [511, 589]}
      - {at: 2819ms, move: [299, 399]}
      - {at: 2847ms, stop: true}
      - {at: 2892ms, move: [238, -73]}
      - {at: 2951ms, move: [405, 111]}
      - {at: 3007ms, throw: P2}
      - {at: 3010ms, move: [69, 518]}
      - {at: 3011ms, move: [353, 490]}
      - {at: 3035ms, move: [-7, -23]}
      - {at: 3070ms, move: [56, -45]}
      - {at: 3127ms, move: [260, 505]}
      - {at: 3171ms, throw: P2}
      - {at: 3178ms, throw: M1}
      - {at: 3210ms, throw: P1}
      - {at: 3219ms, throw: P1}
      - {at: 3228ms, throw: [290, 213]}
      - {at: 3274ms, throw: [2, 307]}
      - {at: 3291ms, throw: P2}
      - {at: 3317ms, move: [284, 184]}
      - {at: 3353ms, stop: true}
      - {at: 3356ms, throw: P2}
      - {at: 3412ms, move: [69, 420]}
      - {at: 3443ms, throw: P4}
      - {at: 3491ms, stop: true}
      - {at: 3535ms, throw: P2}
      - {at: 3552ms, throw: P1}
      - {at: 3554ms, move: [286, 483]}
      - {at: 3595ms, move: [292, 565]}
      - {at: 3621ms, stop: true}
      - {at: 3718ms, move: [339, 358]}
      - {at: 3736ms, move: [143, 578]}
      - {at: 3777ms, throw: M1}
      - {at: 3800ms, move: [25, 267]}
      - {at: 3804ms, stop: true}
      - {at: 3842ms, throw: P4}
      - {at: 3873ms, throw: M1}
      - {at: 3898ms, move: [569, 99]}
      - {at: 3898ms, move: [393, -90]}
      - {at: 3936ms, throw: P1}
      - {at: 3969ms, throw: [416, 472]}
      - {at: 4007ms, throw: P1}
      - {at: 4061ms, move: [135, 307]}
      - {at: 4111ms, move: [524, 125]}
      - {at: 4121ms, throw: P4}
      - {at: 4166ms, move: [381, -57]}
      - {at: 4186ms, throw: P1}
      - {at: 4213ms, throw: P1}
      - {at: 4268ms, move: [161, 527]}
      - {at: 4338ms, move: [395, 262]}
      - {at: 4376ms, stop: true}
      - {at: 4439ms, stop: true}
      - {at: 4463ms, move: [-24, -23]}
      - {at: 4538ms, throw: P1}
      - {at: 4555ms, stop: true}
      - {at: 4557ms, move: [226, -13]}
      - {at: 4578ms, move: [476, 247]}
      - {at: 4588ms, throw: P2}
      - {at: 4613ms, move: [137, 204]}
      - {at: 4645ms, move: [14, 305]}
      - {at: 4681ms, stop: true}
      - {at: 4727ms, move: [430, 28]}
      - {at: 4762ms, move: [168, 260]}
      - {at: 4781ms, throw: [-54, 587]}
      - {at: 4782ms, throw: P4}
      - {at: 4810ms, throw: M1}
      - {at: 4839ms, move: [457, 296]}
      - {at: 4881ms, move: [488, 107]}
      - {at: 4918ms, move: [-87, 156]}
      - {at: 4956ms, throw: P4}
      - {at: 5009ms, stop: true}
      - {at: 5056ms, move: [-95, 269]}
      - {at: 5093ms, move: [534, 473]}
      - {at: 5128ms, move: [562, 56]}
      - {at: 5166ms, throw: M1}
      - {at: 5222ms, throw: P4}
      - {at: 5272ms, throw: M1}
      - {at: 5303ms, move: [79, 429]}
      - {at: 5347ms, move: [278, 162]}
      - {at: 5401ms, move: [372, 121]}
      - {at: 5446ms, stop: true}
      - {at: 5458ms, move: [373, 210]}
      - {at: 5477ms, throw: P4}
      - {at: 5502ms, move: [296, 520]}
      - {at: 5554ms, stop: true}
      - {at: 5590ms, throw: P4}
      - {at: 5604ms, throw: P2}
      - {at: 5662ms, throw: P2}
      - {at: 5687ms, move: [422, 200]}
      - {at: 5687ms, throw: P2}
      - {at: 5768ms, move: [210, 215]}
      - {at: 5797ms, throw: P2}
      - {at: 5813ms, move: [54, -67]}
      - {at: 5838ms, move: [108, 193]}
      - {at: 5894ms, move: [97, 313]}
      - {at: 5906ms, move: [248, 398]}
      - {at: 5940ms, throw: [355, -64]}
      - {at: 5980ms, move: [195, 508]}
      - {at: 6004ms, throw: P4}
      - {at: 6038ms, throw: M1}
      - {at: 6063ms, move: [139, 214]}
      - {at: 6108ms, move: [115, 320]}
      - {at: 6147ms, move: [85, 295]}
      - {at: 6156ms, move: [516, -1]}
      - {at: 6188ms, move: [239, 391]}
      - {at: 6221ms, stop: true}
      - {at: 6261ms, move: [174, -47]}
      - {at: 6304ms, move: [-45, 376]}
      - {at: 6329ms, throw: M1}
      - {at: 6330ms, stop: true}
      - {at: 6380ms, move: [185, 156]}
      - {at: 6403ms, stop: true}
      - {at: 6413ms, throw: [502, -28]}
      - {at: 6424ms, throw: P2}
      - {at: 6434ms, move: [-31, 236]}
      - {at: 6484ms, stop: true}
      - {at: 6542ms, throw: [238, 249]}
      - {at: 6546ms, move: [162, 345]}
      - {at: 6570ms, stop: true}
      - {at: 6570ms, stop: true}
      - {at: 6584ms, throw: P4}
      - {at: 6621ms, throw: P2}
      - {at: 6676ms, stop: true}
      - {at: 6777ms, stop: true}
      - {at: 6834ms, move: [66, 68]}
      - {at: 6866ms, move: [410, 504]}
      - {at: 6886ms, move: [209, 250]}
      - {at: 6887ms, throw: M1}
      - {at: 6892ms, move: [247, 539]}
      - {at: 6929ms, move: [144, 532]}
      - {at: 6977ms, move: [211, -61]}
      - {at: 7004ms, throw: M1}
      - {at: 7062ms, throw: P2}
      - {at: 7087ms, stop: true}
      - {at: 7093ms, throw: P4}
      - {at: 7112ms, throw: [-8, 204]}
      - {at: 7134ms, move: [-80, 175]}
      - {at: 7137ms, move: [84, 448]}
      - {at: 7150ms, move: [330, 358]}
      - {at: 7195ms, move: [556, 113]}
      - {at: 7237ms, move: [477, -6]}
      - {at: 7273ms, stop: true}
      - {at: 7312ms, move: [519, 532]}
      - {at: 7386ms, move: [344, 218]}
      - {at: 7424ms, move: [77, 283]}
      - {at: 7440ms, move: [1, -67]}
      - {at: 7492ms, throw: P1}
      - {at: 7523ms, throw: M1}
      - {at: 7561ms, throw: M1}
      - {at: 7612ms, move: [432, 286]}
      - {at: 7612ms, stop: true}
      - {at: 7630ms, move: [541, 436]}
      - {at: 7660ms, move: [468, 39]}
      - {at: 7692ms, move: [373, 234]}
      - {at: 7724ms, throw: P2}
      - {at: 7750ms, throw: M1}
      - {at: 7764ms, throw: P1}
      - {at: 7771ms, move: [92, 33]}
      - {at: 7777ms, move: [256, 258]}
      - {at: 7791ms, move: [58, 256]}
      - {at: 7843ms, move: [228, 589]}
      - {at: 7891ms, throw: [-76, -79]}
      - {at: 7944ms, throw: [55, 23]}
      - {at: 7995ms, move: [495, -92]}
      - {at: 8037ms, stop: true}
      - {at: 8071ms, throw: M1}
      - {at: 8097ms, throw: P1}
      - {at: 8127ms, move: [357, 337]}
      - {at: 8129ms, move: [378, -43]}
      - {at: 8131ms, throw: [108, 477]}
      - {at: 8173ms, stop: true}
      - {at: 8220ms, stop: true}
      - {at: 8227ms, move: [589, 564]}
      - {at: 8247ms, move: [289, 416]}
      - {at: 8268ms, move: [398, 115]}
      - {at: 8275ms, throw: M1}
      - {at: 8313ms, throw: P2}
      - {at: 8343ms, move: [540, 193]}
      - {at: 8378ms, throw: P1}
      - {at: 8398ms, throw: P1}
      - {at: 8405ms, move: [474, -26]}
      - {at: 8450ms, move: [222, 530]}
      - {at: 8491ms, throw: M1}
      - {at: 8495ms, throw: P2}
      - {at: 8550ms, throw: M1}
      - {at: 8585ms, move: [527, 121]}
      - {at: 8627ms, throw: M1}
      - {at: 8634ms, move: [-86, 403]}
      - {at: 8670ms, move: [414, 500]}
      - {at: 8678ms, stop: true}
      - {at: 8737ms, move: [461, 588]}
      - {at: 8767ms, move: [45, 447]}
      - {at: 8781ms, throw: P1}
      - {at: 8827ms, stop: true}
      - {at: 8831ms, throw: [426, -71]}
      - {at: 8837ms, throw: [326, 553]}
      - {at: 8877ms, throw: P2}
      - {at: 8878ms, stop: true}
      - {at: 8913ms, move: [494, -81]}
      - {at: 8959ms, throw: M1}
      - {at: 8968ms, throw: M1}
      - {at: 9012ms, throw: P2}
      - {at: 9032ms, throw: [394, 98]}
      - {at: 9079ms, throw: P4}
      - {at: 9099ms, throw: P1}
      - {at: 9126ms, throw: P2}
      - {at: 9174ms, move: [73, 588]}
      - {at: 9199ms, stop: true}
      - {at: 9217ms, throw: [227, 214]}
      - {at: 9267ms, throw: P1}
      - {at: 9325ms, throw: [226, -44]}
      - {at: 9354ms, stop: true}
      - {at: 9389ms, throw: M1}
      - {at: 9440ms, stop: true}
      - {at: 9492ms, throw: P1}
      - {at: 9497ms, throw: P4}
      - {at: 9554ms, move: [529, 457]}
      - {at: 9617ms, throw: [467, 441]}
      - {at: 9643ms, stop: true}
      - {at: 9692ms, move: [387, 375]}
      - {at: 9729ms, throw: P2}
      - {at: 9742ms, move: [325, 208]}
      - {at: 9768ms, move: [559, -90]}
      - {at: 9777ms, move: [533, 285]}
      - {at: 9814ms, move: [338, 423]}
      - {at: 9862ms, stop: true}
      - {at: 9893ms, move: [484, 41]}
      - {at: 9903ms, stop: true}
      - {at: 9905ms, move: [268, 281]}
      - {at: 9926ms, throw: [569, 204]}
      - {at: 9933ms, throw: P4}
      - {at: 9933ms, throw: P1}
      - {at: 9951ms, throw: P1}
      - {at: 9977ms, move: [275, 237]}
      - {at: 9989ms, move: [354, 363]}
      - {at: 10023ms, throw: P2}
      - {at: 10064ms, move: [0, 419]}
      - {at: 10075ms, stop: true}
      - {at: 10123ms, move: [313, 407]}
      - {at: 10150ms, move: [65, 90]}
      - {at: 10171ms, stop: true}
      - {at: 10194ms, throw: M1}
      - {at: 10194ms, throw: [418, 194]}
      - {at: 10277ms, throw: M1}
      - {at: 10292ms, throw: [409, -72]}
      - {at: 10310ms, move: [586, 551]}
      - {at: 10334ms, throw: P2}
      - {at: 10387ms, throw: M1}
      - {at: 10417ms, move: [167, 377]}
      - {at: 10474ms, throw: P2}
      - {at: 10514ms, move: [204, 300]}
      - {at: 10516ms, move: [17, -67]}
      - {at: 10540ms, stop: true}
      - {at: 10557ms, move: [201, 103]}
      - {at: 10609ms, move: [4, 295]}
      - {at: 10617ms, move: [563, 160]}
      - {at: 10650ms, move: [154, 120]}
      - {at: 10708ms, throw: P1}
      - {at: 10755ms, move: [92, 518]}
      - {at: 10766ms, stop: true}
      - {at: 10788ms, throw: P4}
      - {at: 10809ms, move: [526, 344]}
      - {at: 10829ms, move: [62, 49]}
      - {at: 10873ms, throw: P2}
      - {at: 10929ms, move: [123, 143]}
      - {at: 10980ms, move: [309, 93]}
      - {at: 11037ms, move: [232, 389]}
      - {at: 11048ms, stop: true}
      - {at: 11102ms, move: [111, 308]}
      - {at: 11157ms, stop: true}
      - {at: 11165ms, throw: P4}
      - {at: 11200ms, move: [353, 96]}
      - {at: 11216ms, move: [578, 571]}
      - {at: 11235ms, stop: true}
      - {at: 11256ms, throw: [37, 598]}
      - {at: 11307ms, move: [-13, 267]}
      - {at: 11366ms, throw: [551, 137]}
      - {at: 11417ms, throw: P1}
      - {at: 11458ms, move: [337, 427]}
      - {at: 11509ms, throw: P4}
      - {at: 11542ms, throw: P2}
      - {at: 11551ms, move: [464, 407]}
      - {at: 11572ms, stop: true}
      - {at: 11616ms, stop: true}
      - {at: 11650ms, move: [321, 490]}
      - {at: 11707ms, move: [-40, 564]}
      - {at: 11756ms, stop: true}
      - {at: 11794ms, move: [115, 256]}
      - {at: 11850ms, move: [134, 308]}
      - {at: 11876ms, throw: M1}
      - {at: 11909ms, stop: true}
      - {at: 11962ms, throw: [-77, 566]}
      - {at: 11998ms, throw: M1}
      - {at: 12038ms, throw: [-68, -26]}
      - {at: 12056ms, move: [0, 314]}
      - {at: 12097ms, throw: M1}
      - {at: 12103ms, move: [331, -85]}
      - {at: 12124ms, move: [210, 120]}
      - {at: 12161ms, move: [-37, 322]}
      - {at: 12216ms, move: [555, 502]}
      - {at: 12253ms, throw: [270, 432]}
      - {at: 12309ms, throw: P1}
      - {at: 12357ms, throw: P1}
      - {at: 12398ms, throw: P1}
      - {at: 12446ms, move: [190, 503]}
      - {at: 12498ms, move: [441, 248]}
      - {at: 12547ms, move: [272, 457]}
      - {at: 12556ms, throw: P1}
      - {at: 12574ms, move: [410, 446]}
      - {at: 12612ms, move: [491, 216]}
      - {at: 12649ms, move: [258, 273]}
      - {at: 12708ms, move: [-82, 356]}
      - {at: 12765ms, throw: M1}
      - {at: 12797ms, throw: P4}
      - {at: 12812ms, throw: M1}
      - {at: 12857ms, move: [137, 11]}
      - {at: 12869ms, throw: [-26, 462]}
      - {at: 12896ms, throw: [52, 440]}
      - {at: 12942ms, throw: P1}
      - {at: 12970ms, move: [80, 135]}
      - {at: 13028ms, throw: P1}
      - {at: 13058ms, move: [482, -44]}
      - {at: 13060ms, move: [468, 346]}
      - {at: 13074ms, throw: P1}
      - {at: 13119ms, move: [65, 53]}
      - {at: 13135ms, move: [-93, 405]}
      - {at: 13180ms, move: [64, 348]}
      - {at: 13180ms, move: [224, 318]}
      - {at: 13203ms, move: [588, 426]}
      - {at: 13203ms, stop: true}
      - {at: 13220ms, throw: [77, -99]}
      - {at: 13287ms, move: [91, 428]}
      - {at: 13333ms, throw: M1}
      - {at: 13388ms, stop: true}
      - {at: 13439ms, throw: M1}
      - {at: 13482ms, move: [175, -76]}
      - {at: 13533ms, stop: true}
      - {at: 13557ms, move: [368, 526]}
      - {at: 13615ms, move: [242, -49]}
      - {at: 13660ms, throw: P2}
      - {at: 13689ms, move: [358, 38]}
      - {at: 13699ms, move: [134, 23]}
      - {at: 13741ms, move: [-9, 549]}
      - {at: 13756ms, move: [-96, -49]}
      - {at: 13760ms, move: [-37, 515]}
      - {at: 13773ms, move: [355, 292]}
      - {at: 13791ms, throw: [534, 230]}
      - {at: 13828ms, throw: P4}
      - {at: 13847ms, throw: P1}
      - {at: 13877ms, throw: P4}
      - {at: 13879ms, throw: P4}
      - {at: 13916ms, move: [188, 300]}
      - {at: 13938ms, move: [259, 42]}
      - {at: 13960ms, move: [598, 3]}
      - {at: 14008ms, move: [123, 142]}
      - {at: 14038ms, throw: P2}
      - {at: 14062ms, move: [448, 505]}
      - {at: 14068ms, move: [508, 416]}
      - {at: 14082ms, stop: true}
      - {at: 14133ms, stop: true}
      - {at: 14191ms, move: [178, 19]}
      - {at: 14240ms, move: [528, 501]}
      - {at: 14247ms, move: [571, 382]}
      - {at: 14250ms, stop: true}
      - {at: 14253ms, move: [51, -27]}
      - {at: 14259ms, stop: true}
      - {at: 14287ms, move: [178, 26]}
      - {at: 14299ms, move: [130, 101]}
      - {at: 14301ms, throw: P4}
      - {at: 14320ms, stop: true}
      - {at: 14348ms, move: [52, 108]}
      - {at: 14406ms, move: [-65, -31]}
      - {at: 14437ms, move: [128, 130]}
      - {at: 14451ms, move: [54, 179]}
      - {at: 14507ms, throw: P2}
      - {at: 14550ms, move: [-91, -3]}
      - {at: 14550ms, throw: P4}
      - {at: 14586ms, stop: true}
      - {at: 14619ms, move: [-17, -22]}
      - {at: 14634ms, throw: P2}
      - {at: 14673ms, stop: true}
      - {at: 14706ms, throw: [431, -10]}
      - {at: 14762ms, stop: true}
      - {at: 14814ms, throw: P2}
      - {at: 14839ms, throw: P4}
      - {at: 14880ms, throw: P1}
      - {at: 14932ms, move: [379, 268]}
      - {at: 14961ms, throw: P4}
      - {at: 14961ms, throw: [232, 299]}
      - {at: 15017ms, move: [597, 314]}
      - {at: 15033ms, move: [57, 192]}
      - {at: 15077ms, stop: true}
      - {at: 15133ms, throw: P1}
      - {at: 15163ms, throw: P4}
      - {at: 15201ms, stop: true}
      - {at: 15207ms, throw: P1}
      - {at: 15227ms, move: [388, 59]}
      - {at: 15247ms, throw: P4}
      - {at: 15269ms, throw: P4}
      - {at: 15274ms, move: [518, 300]}
      - {at: 15283ms, throw: [343, 230]}
      - {at: 15308ms, throw: P4}
      - {at: 15341ms, throw: P2}
      - {at: 15395ms, throw: P2}
      - {at: 15410ms, stop: true}
      - {at: 15434ms, move: [234, 516]}
      - {at: 15460ms, stop: true}
      - {at: 15481ms, move: [547, 197]}
      - {at: 15497ms, move: [205, 586]}
      - {at: 15532ms, move: [481, 417]}
      - {at: 15552ms, move: [282, 134]}
      - {at: 15599ms, throw: P2}
      - {at: 15653ms, throw: P2}
      - {at: 15683ms, throw: [48, 551]}
      - {at: 15713ms, move: [542, 313]}
      - {at: 15762ms, stop: true}
      - {at: 15770ms, move: [509, -82]}
      - {at: 15811ms, move: [514, -23]}
      - {at: 15858ms, move: [19, 506]}
      - {at: 15866ms, throw: P2}
      - {at: 15925ms, throw: P4}
      - {at: 15953ms, move: [565, 516]}
      - {at: 16001ms, throw: P1}
      - {at: 16001ms, move: [-28, 485]}
      - {at: 16033ms, move: [-45, 30]}
      - {at: 16057ms, move: [201, 117]}
      - {at: 16067ms, move: [420, 163]}
      - {at: 16113ms, move: [261, 355]}
      - {at: 16148ms, throw: [408, -7]}
      - {at: 16151ms, throw: P4}
      - {at: 16208ms, throw: P2}
      - {at: 16242ms, move: [-32, 540]}
      - {at: 16281ms, move: [260, 390]}
      - {at: 16351ms, stop: true}
      - {at: 16386ms, throw: P1}
      - {at: 16421ms, throw: P4}
      - {at: 16456ms, move: [410, 141]}
      - {at: 16475ms, throw: M1}
      - {at: 16486ms, move: [202, 296]}
      - {at: 16535ms, stop: true}
      - {at: 16547ms, throw: P1}
      - {at: 16559ms, stop: true}
      - {at: 16589ms, throw: [574, 536]}
      - {at: 16634ms, move: [200, 354]}
      - {at: 16644ms, move: [430, -83]}
      - {at: 16685ms, throw: P4}
      - {at: 16744ms, move: [249, 223]}
      - {at: 16771ms, move: [339, 253]}
      - {at: 16828ms, move: [351, 118]}
      - {at: 16861ms, throw: P2}
      - {at: 16861ms, move: [10, 289]}
      - {at: 16883ms, move: [-58, 581]}
      - {at: 16896ms, move: [-86, -43]}
      - {at: 16918ms, stop: true}
      - {at: 16945ms, move: [285, 290]}
      - {at: 16968ms, move: [176, 120]}
      - {at: 17002ms, stop: true}
      - {at: 17013ms, throw: P1}
      - {at: 17047ms, move: [-52, 130]}
      - {at: 17079ms, move: [404, 211]}
      - {at: 17103ms, move: [493, 463]}
      - {at: 17122ms, throw: [-74, -45]}
      - {at: 17152ms, stop: true}
      - {at: 17182ms, move: [426, 460]}
      - {at: 17210ms, move: [585, 295]}
      - {at: 17247ms, move: [-18, -8]}
      - {at: 17282ms, throw: [89, 369]}
      - {at: 17285ms, move: [202, 503]}
      - {at: 17336ms, move: [-32, 353]}
      - {at: 17372ms, move: [388, 515]}
      - {at: 17381ms, move: [-33, 141]}
      - {at: 17418ms, throw: P4}
      - {at: 17464ms, move: [4, 241]}
      - {at: 17511ms, move: [191, 314]}
      - {at: 17549ms, move: [324, 189]}
      - {at: 17555ms, stop: true}
      - {at: 17606ms, stop: true}
      - {at: 17619ms, move: [575, 525]}
      - {at: 17658ms, throw: P2}
      - {at: 17738ms, stop: true}
      - {at: 20400ms, move: [306, 471]}
      - {at: 20412ms, move: [227, 416]}
      - {at: 20415ms, move: [439, 242]}
      - {at: 20417ms, move: [465, 188]}
      - {at: 20496ms, move: [542, 257]}
      - {at: 20508ms, throw: M1}
    joins: 2186ms
paths:
  - {between: [P1, P2], link: {ping: 214ms, jitter: 0s, loss: 0%}}
  - {between: [P1, P4], link: {ping: 274ms, jitter: 0s, loss: 0%}}
  - {between: [P2, P4], link: {ping: 36ms, jitter: 0s, loss: 0%}}
monsters: [{name: M1, route: [[0, 0], [400, 0]]}]
swap_seats: false
faults:
  - {at: 1914ms, for: 3164ms, node: server, outage: both}
  - {at: 4770ms, node: P1, link: {jitter: 0s, loss: 0%}}
  - {at: 4770ms, node: P2, link: {jitter: 0s, loss: 0%}}
  - {at: 4770ms, node: P4, link: {jitter: 0s, loss: 0%}}

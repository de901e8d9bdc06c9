# OpenRA: a 40 ms tick, with orders 360 ms ahead, over TCP.
# From the source of OpenRA.
# Not modelled: orders that go only on every third tick, and TCP's own timers (the stream has QUIC's).
models: [lockstep]
tick_rate: 25
netcode: {input_delay: 360ms, delivery: stream}

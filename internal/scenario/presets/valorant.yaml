# VALORANT: 128 Hz, with two ticks of buffering on the server and three frames on the client.
# From Riot's "Peeking into VALORANT's Netcode" (2020).
# Not modelled: buffers that grow on a bad link, Riot's own routing, and its rewind limit.
models: [rollback]
tick_rate: 128
pipeline: {buffer: 1, apply: 1, display: 0.5}
netcode: {moves: lead, input_buffer: 1f, interpolation: 1f, hits: rewind}

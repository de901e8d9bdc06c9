# Source engine: 67 ticks and 20 snapshots a second, drawn 100 ms late, with rewind to 1 s.
# From Valve's developer wiki and source-sdk-2013. Extrapolation to 250 ms, and trust in a
# client's tick within 200 ms, are how the model always works.
# Not modelled: the exact 15 ms tick (rates are whole numbers), rate limits and choking, and hitboxes.
models: [rollback]
tick_rate: 67
netcode: {snapshot_rate: 20, command_rate: 30, interpolation: 100ms, max_rewind: 1s, hits: rewind, subtick: false}

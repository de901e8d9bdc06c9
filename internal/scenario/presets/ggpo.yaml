# GGPO: 60 Hz, 8 frames of prediction and 2 of delay, with a player dropped after 5 s.
# From GGPO's source and its sample game.
# Not modelled: how its time sync estimates a lead, and spectators. Add --peer-ping for a direct path.
models: [p2p-rollback]
tick_rate: 60
netcode: {max_prediction: 8f, input_delay: 2f, timeout: 5s, pacing: wait}

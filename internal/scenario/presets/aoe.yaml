# Age of Empires: 200 ms turns, with each command run two turns on.
# From Bettner and Terrano, "1500 Archers on a 28.8" (2001). A press waits for its turn to
# end and then for one more, so it acts 200 to 400 ms later.
# Not modelled: turns that stretch to suit the slowest machine or link.
models: [lockstep]
tick_rate: 5
netcode: {input_delay: 1f}

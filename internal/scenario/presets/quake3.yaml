# Quake III: a 20 Hz server and prediction, with no rewind.
# From the source of ioquake3.
# Not modelled: movement that runs on each client's own frames, and the mods that add rewind.
models: [rollback]
tick_rate: 20
netcode: {interpolation: 1f, hits: present}

#!/usr/bin/env bash
# The sweeps that try to overturn each finding in the manual. Each writes a folder here; read its index.html.
set -euo pipefail

# BOTS, SPARRERS and RIFLEMEN change one trait at a time, of the spear game's bot, the fighter's and the shooter's.
# SERVER, CLIENT and PEER change one setting at a time, apart from five that are meant for faults and change together.
BOTS='all.bot={},{reaction: 150},{reaction: 350},{reaction_sd: 0},{reaction_offset_sd: 0},{aim_error: 0.5},{aim_error: 8},{near: 150, far: 300},{strafe_min: 800},{strafe_mean: 200},{stride: 100},{hesitation: 0},{strafe: false},{dodge: false},{cover: false},{lead_latency: true}'
SPARRERS='all.bot={},{reaction: 150},{reaction: 300},{reaction_sd: 0},{reaction_offset_sd: 0},{jab: 0},{heavy: 0},{throw: 0},{patience: 200},{guard: 0},{block: false},{punish: false}'
RIFLEMEN='all.bot={},{reaction: 150},{reaction: 350},{reaction_sd: 0},{reaction_offset_sd: 0},{aim_error: 0.5},{aim_error: 6},{tracking: 0},{burst: 6},{patience: 150},{cover: false}'
BOTH='{},{resend: false, back_off: false, timeout: 1s, clock_sync: snap, max_catch_up: 0},{smoothing: 0},{warp_distance: 10}'
SERVER="netcode=$BOTH,{snapshot_rate: 20},{interpolation: 100},{moves: lead}"
CLIENT="netcode=$BOTH,{snapshot_rate: 20},{interpolation: 100},{moves: backdate},{subtick: false},{input_buffer: 50},{command_rate: 30},{predict: false}"
PEER="netcode=$BOTH,{input_delay: 50},{pacing: wait},{frame_advantage: 50},{max_prediction: 50}"

# Choose a model: does the table hold?
synclab sweep fight --ping 20,200 --vary "$SPARRERS" --matches 8 --out genre-sparrers
synclab sweep fight --ping 20,200 --model authority,rollback --vary "$SERVER" --matches 8 --out genre-rewind
synclab sweep firefight --ping 20,200 --vary "$RIFLEMEN" --matches 8 --out genre-riflemen
synclab sweep firefight --ping 20,200 --model authority --vary "$SERVER" --matches 12 --out genre-server
synclab sweep firefight --ping 20,200 --model rollback --vary "$CLIENT" --matches 12 --out genre-client
synclab sweep firefight --ping 20,200 --model lockstep,p2p-rollback --vary "$PEER" --matches 8 --out genre-peer

# The spear game: who pays for a slow player?
synclab sweep duel --model lockstep --ping 20,300 --seed 151 --matches 400 --out again
synclab sweep duel --model authority,lockstep,p2p-rollback --vary "$BOTS" --matches 16 --out pays-bots
synclab sweep duel --model authority --vary "$SERVER" --vary P1.ping=20,200 --matches 16 --out pays-server
synclab sweep duel --model lockstep,p2p-rollback --vary "$PEER" --matches 16 --out pays-peer
synclab sweep duel --model rollback --ping 20,100 --vary "$BOTS" --matches 100 --out edge-bots
synclab sweep duel --model rollback --ping 20,100 --vary "$SERVER,{max_rewind: 50},{spear: advance}" --matches 100 --out edge-settings

# The spear game: what does the rewind cap trade, and which spear policy is fairest?
synclab sweep cover --model rollback --vary "$SERVER" --vary netcode.max_rewind=0,250 --matches 12 --out cover
synclab sweep duel --model rollback --vary "$BOTS" --vary 'netcode={},{max_rewind: 0},{spear: full},{spear: advance},{spear: none}' --matches 6 --out cap-bots
synclab sweep duel --model rollback --vary "$SERVER" --vary netcode.spear=catch-up,full,advance,none --matches 8 --out policy-net

# The spear game: is 128 Hz worth it?
synclab sweep duel --model authority,rollback --ping 20,100 --vary "$SERVER,{interpolation: 32},{max_rewind: 0},{spear: full}" --vary tick_rate=64,128 --matches 4 --out rate-net
synclab sweep duel --model rollback --ping 20,100 --vary "$BOTS" --vary tick_rate=64,128 --matches 4 --out rate-bots

# The spear game: does delaying the fast player help?
synclab sweep duel --model authority --ping 200 --vary "$BOTS" --matches 12 --out equalise-bots

# The spear game: what does loss cost?
synclab sweep duel --ping 100 --jitter 5 --loss 20 --model lockstep,p2p-rollback --vary "$PEER,{input_delay: 120},{back_off: false},{resend: false}" --matches 4 --out loss-net
synclab sweep duel --ping 100 --jitter 5 --loss 20 --model lockstep --vary "$BOTS" --vary all.burst=1,50 --matches 4 --out loss-bots
synclab sweep duel --ping 100 --jitter 5 --loss 20 --set all.burst=50 --model authority,rollback --vary "$SERVER" --matches 4 --out loss-server

# The fighter: which input delay and window suit a ping?
synclab sweep fight --model p2p-rollback --set netcode.input_delay=0f --vary 'paths.all.link={profile: fibre, ping: 60},{profile: wifi, ping: 60}' --vary netcode.max_prediction=1f,2f,3f,4f,5f,8f --matches 20 --out window60
synclab sweep fight --model p2p-rollback --set netcode.input_delay=2f --vary 'paths.all.link={profile: fibre, ping: 140},{profile: wifi, ping: 140}' --vary netcode.max_prediction=2f,3f,4f,5f,6f,8f --matches 20 --out window140
synclab sweep fight --model p2p-rollback --set netcode.input_delay=4f --vary 'paths.all.link={profile: fibre, ping: 220},{profile: wifi, ping: 220}' --vary netcode.max_prediction=2f,3f,4f,5f,6f,8f --matches 20 --out window220
synclab sweep fight --model p2p-rollback --peer-ping 140 --link wifi --vary "$PEER" --vary netcode.input_delay=2f --matches 6 --out delay-net
synclab sweep fight --model p2p-rollback --peer-ping 140 --link wifi --set netcode.input_delay=2f --vary "$SPARRERS" --matches 4 --out delay-bots

# The fighter: when does the heavy stop being blockable on reaction?
synclab sweep heavy --ping 70 --model authority,rollback --vary "$SERVER,{interpolation: 0},{max_rewind: 0}" --matches 6 --out heavy-server
synclab sweep heavy --ping 70 --model lockstep,p2p-rollback --vary "$PEER" --matches 6 --out heavy-peer
synclab sweep heavy --vary 'P1.ping=0,140' --vary P2.ping=0,140 --matches 6 --out heavy-whose

# The fighter: do equal links give an even fight?
synclab sweep fight --ping 70 --set swap_seats=false --vary "$SPARRERS" --matches 8 --out sparrers
synclab sweep fight --ping 70 --set swap_seats=false --vary "$PEER,{snapshot_rate: 20},{interpolation: 100},{moves: lead},{max_rewind: 0}" --matches 16 --out even-net
synclab sweep fight --model p2p-rollback --peer-ping 140 --set netcode.input_delay=2f --vary 'P2.netcode={},{input_delay: 0f},{frame_advantage: 2f}' --matches 60 --out uneven

# The shooter: which rewind cap should ship for 10 ms against 250 ms?
synclab sweep firefight --model rollback --ping 10,250 --vary "$RIFLEMEN" --vary 'netcode={max_rewind: 0},{max_rewind: 300},{max_rewind: 300, hits: victim-confirmed}' --matches 6 --out shot-bots
synclab sweep firefight --model rollback --ping 10,250 --vary "$CLIENT" --vary netcode.max_rewind=0,400 --matches 4 --out shot-net

# The shooter: what does the victim's veto save and cost?
synclab sweep firefight --model rollback --ping 20,150 --vary "$CLIENT" --vary netcode.hits=rewind,victim-confirmed --matches 4 --out veto-net

# The shooter: does 128 Hz beat 64 Hz with sub-tick shots?
synclab sweep firefight --model rollback --ping 35 --vary "$RIFLEMEN" --vary tick_rate=64,128 --matches 3 --out subtick-bots
synclab sweep firefight --model rollback --ping 35 --vary "$CLIENT" --vary tick_rate=64,128 --matches 3 --out subtick-net

# Large matches: what do units, players and interest management cost?
TOLD='netcode={interest: 0},{interest: 1000},{interest: 600},{interest: 1000, budget: 2500}'
synclab sweep army --model lockstep,authority --vary rules.speed=100,600 --vary monsters=10,1000 --matches 1 --out units-speed
synclab sweep royale --model lockstep,authority --set duration=5s --set all.ping=20 --set netcode.relay=bundle --set all.bot.tracking=400ms --vary players=16,128 --matches 1 --out players-calm
synclab sweep royale --players 40 --model authority,rollback --set duration=10s --set all.bot.reaction=350ms --set all.loss=5 --vary "$TOLD" --matches 3 --out interest-loss
synclab sweep royale --players 40 --model rollback --set duration=10s --set map.tiles_each=12 --vary "$TOLD" --matches 3 --out interest-dense

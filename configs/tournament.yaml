defaults:
  - common
  - game: connect4
  - agent@agents.random: random
  - agent@agents.minimax: minimax
  - agent@agents.uct_100: uct
  - agent@agents.uct_1000: uct
  - agent: policy
  - _self_

# Add one with +agent@agents.NAME=puct, and drop one with ~agents.NAME.
agents:
  uct_100:
    simulations: 100  # Integer, 0 to 1e6.
  uct_1000:
    simulations: 1000  # Integer, 0 to 1e6.

run: null  # A run folder or null. Its checkpoints, each played by `agent`, replace `agents`.
checkpoints: 8  # Integer, 2 to 64. At most this many of the run's, evenly spread.
anchor: null  # The name that is rated 0, or null for the first. One of `agents` may anchor a run.
games: null  # Even integer, up to 1e7, or null for 100 from each seat. For each pair.
opening_plies: null  # Integer, 0 to the game's length, or null for the game's own.
batch: 50  # Integer, 1 to 65536. Games whose network calls go together.

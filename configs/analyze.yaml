defaults:
  - common
  - game: connect4
  - agent: mctsnet
  - agent@beside: puct
  - _self_

positions: null  # Path or null. A file or folder of positions.
moves: null  # Text or null. One position, such as 4453. With neither key, the start.
exact: auto  # auto for exact values where the solver is quick, always to wait for it, or never.
export: null  # Path or null. Writes every tree and memory vector to a .json or .safetensors file.
html: null  # Path or null. Writes a page that replays the search of one position.
beside:  # On that page, the search that stands beside the agent's.
  checkpoint: null  # A model file, a run folder, pretrained, or null for the agent's own.
  simulations: null  # Integer, 0 to 2000, or null for as many as the agent's.
trace: false  # Boolean. Show the activations of each layer of the agent's tower.
batch: 100  # Integer, 1 to 65536. Positions whose network calls go together.

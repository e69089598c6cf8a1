defaults:
  - common
  - game: connect4
  - agent: mctsnet
  - _self_

positions: null  # Path or null. A file or folder of positions.
moves: null  # Text or null. One position, such as 4453. With neither key, the start.
trace: false  # Boolean. Show the activations of each layer of the agent's tower.
batch: 100  # Integer, 1 to 65536. Positions whose network calls go together.

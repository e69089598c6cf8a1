defaults:
  - common
  - game: connect4
  - _self_

checkpoint: null  # Path. A model file or a run folder.
output: weights.json  # Path. JSON if it ends in .json, and otherwise safetensors.

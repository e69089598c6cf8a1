defaults:
  - common
  - game: connect4
  - data: random_play
  - _self_

checkpoint: null  # Path. A model file or a run folder. Give the data keys that it was trained with.

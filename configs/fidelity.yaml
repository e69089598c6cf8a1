defaults:
  - common
  - game: connect4
  - data: null
  - _self_

checkpoint: null  # Path. A model file or a run folder. Without data=, the run's own data are used.

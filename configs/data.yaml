defaults:
  - common
  - game: connect4
  - data: random_play
  - _self_

positions: null  # Path or null. A file or folder of positions to label, in place of generated ones.
split: train  # train, validation or test.

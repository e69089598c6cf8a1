# What `train` and `compare` share.
defaults:
  - common
  - game: connect4
  - network: resnet
  - data: games
  - trainer: supervised
  - _self_

positions: null  # Path or null. Positions, levels or games to train on, in place of generated ones.
init: null  # Path or null. A model file or run folder whose weights to start from.
init_parts: []  # List of parts to take from init, such as [tower]. Empty takes all that fit.
gigabytes: null  # Number, 0.001 to 1e6, or null for all memory. A step estimated above it is refused.
resume: null  # Path or null. A run folder to go on with, by its own config.

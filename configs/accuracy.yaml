defaults:
  - common
  - game: connect4
  - agent: mctsnet
  - data: games
  - _self_

positions: null  # Path or null. A file or folder of positions, in place of the generated split.
split: test  # test or validation.
batch: 100  # Integer, 1 to 65536. Positions whose network calls go together.

defaults:
  - common
  - game: connect4
  - agent: puct
  - data: random_play
  - _self_

batch: 100  # Integer, 1 to 65536. Positions whose network calls go together.

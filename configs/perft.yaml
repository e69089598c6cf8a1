defaults:
  - common
  - game: connect4
  - _self_

depth: 6  # Integer, 0 to 1000. The longest sequences to count.

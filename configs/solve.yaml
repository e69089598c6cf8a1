defaults:
  - common
  - game: connect4
  - _self_

positions: null  # Path or null. A file or folder of positions.
moves: null  # Text or null. One position, such as 4453. With neither key, the start.

defaults:
  - common
  - game: connect4
  - data: games
  - _self_

positions: null  # Path or null. A file or folder of positions, levels or games to import.
transitions: false  # Boolean. Moves and their results, for a world model, and not labels.
split: train  # train, validation or test.
output: null  # Path or null. Also write the exact labels there, as text for data.labels.

defaults:
  - common
  - game: tictactoe
  - _self_

table: counts  # A table of paper/plans/tictactoe.yaml.
models: []  # List of run folders, named as that plan names them.
quick: false  # Boolean. One simulation a move.

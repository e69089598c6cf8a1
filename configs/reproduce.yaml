defaults:
  - common
  - _self_

table: tictactoe  # A table of docs/world-model.md, or tictactoe for all of them.
output: null  # Path, or null for paper/results/tictactoe in the checkout. Gets the tables.

defaults:
  - best_moves
  - _self_

name: move_values  # As best_moves, and each move's exact value from a tower or readout that gives it.
value_weight: 1.0  # Number, 0 to 1000. Of the value head's loss.
move_weight: 2.0  # Number, 0 to 1000. Of the moves' loss.

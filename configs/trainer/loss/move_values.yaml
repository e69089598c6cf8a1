defaults:
  - best_moves
  - _self_

name: move_values  # As best_moves, and each move's value from a readout that gives it.
move_weight: 1.0  # Number, 0 to 1000. Of that loss.

name: move_values  # best_moves, and each move's logit also learns the move's exact value.
value_weight: 0.5  # Number, 0 to 1000. Of the value head's loss.
set_weight: 1.0  # Number.
move_weight: 1.0  # Number, 0 to 1000. Of the mean loss on the moves' values.

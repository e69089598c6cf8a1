name: best_moves  # -log of the mass on all best moves; cross-entropy where the target is soft.
value_weight: 0.5  # Number, 0 to 1000. Of the value head's loss.
regret_weight: 0.0  # Number, 0 to 1000. Of the value that the policy throws away on average.

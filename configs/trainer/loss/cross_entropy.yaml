name: cross_entropy  # To the target, in which the best moves have equal shares.
value_weight: 0.5  # Number, 0 to 1000. Of the value head's loss.

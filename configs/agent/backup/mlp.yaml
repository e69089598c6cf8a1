name: mlp  # An MLP that replaces the parent's memory.
hidden: 128  # Integer, 1 to 4096. Width of the hidden layers.
statistics: true  # Boolean. Also show it the visits and the prior, which the paper does not.

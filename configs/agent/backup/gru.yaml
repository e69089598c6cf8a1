name: gru  # A GRU cell whose state is the parent's memory.
statistics: true  # Boolean. Also show it the visits and the prior, which the paper does not.

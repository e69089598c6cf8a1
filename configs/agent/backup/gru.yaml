name: gru  # A GRU cell whose state is the parent's memory.
statistics: true  # Boolean. Also show it the visits and the prior, which the paper does not.
hidden: 128  # Integer, 0 to 4096. Width of a layer before the cell; 0 for none.

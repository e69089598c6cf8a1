name: gated  # The parent's memory plus a gated update.
hidden: 128  # Integer, 1 to 4096. Width of the hidden layers.
statistics: true  # Boolean. Also show it the visits and the prior, which the paper does not.

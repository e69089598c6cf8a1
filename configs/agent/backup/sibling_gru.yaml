name: sibling_gru  # The GRU, which also sees a soft maximum over the parent's other children.
statistics: true  # Boolean. Also show it the visits and the prior, which the paper does not.
hidden: 128  # Integer, 0 to 4096. Width of a layer before the cell; 0 for none.
siblings: 32  # Integer, 1 to 4096. Features of that maximum.

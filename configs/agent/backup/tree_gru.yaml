name: tree_gru  # A GRU from the parent's first memory, over a soft maximum of all its children.
statistics: true  # Boolean. Also show it the visits and the prior, which the paper does not.
hidden: 64  # Integer, 0 to 4096. Width of a layer before the cell; 0 for none.
siblings: 32  # Integer, 1 to 4096. Features of that maximum.

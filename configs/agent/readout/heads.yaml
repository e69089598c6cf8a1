name: heads  # AlphaZero's policy and value heads on the root's memory.
hidden: 64  # Integer, 1 to 4096. Width of the hidden layers.

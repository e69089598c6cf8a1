name: modulated  # The prior, plus a score of each child's memory.
hidden: 32  # Integer, 1 to 4096. Width of the hidden layers.

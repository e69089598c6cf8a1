name: learned  # The prior, less the visits, plus scores of the node and of each child.
hidden: 32  # Integer, 1 to 4096. Width of the hidden layers.

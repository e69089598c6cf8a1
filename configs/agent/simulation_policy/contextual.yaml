name: contextual  # As learned, with weights and scores that depend on the root and the way from it.
hidden: 32  # Integer, 1 to 4096. Width of the hidden layers.

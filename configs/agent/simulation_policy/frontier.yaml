name: frontier  # For puzzles: its scores add up along a path, and the untried move with the most is next.
hidden: 32  # Integer, 1 to 4096. Width of the hidden layers.

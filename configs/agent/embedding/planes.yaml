name: planes  # Planes over the board, ending in tanh.
planes: 2  # Integer, 1 to 16.

name: othello  # Moves are squares such as d3, with row 1 on top, and pass.
size: 8  # Squares a side: 4, 6 or 8.

name: connect4  # Moves are columns, counted from 1 at the left.
width: 7  # Columns, 1 to 32, with width * (height + 1) at most 64.
height: 6  # Rows, 1 to 19.

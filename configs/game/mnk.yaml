name: mnk  # k in a row, on any empty cell. Moves are cells such as b3, with row 1 on top.
width: 4  # Integer, 1 to 19.
height: 3  # Integer, 1 to 19.
k: 3  # Integer, 2 to the longer side. This many stones in a row, or more, win.
players: 3  # Integer, 2 to 4.

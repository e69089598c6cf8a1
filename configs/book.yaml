defaults:
  - common
  - game: connect4
  - _self_

ply: 8  # Integer, 0 to 10, or to 4 if the board is wider than 9. Every position of this ply is solved, without the shipped book.
output: book.txt  # Path. If it holds an unfinished book, the work goes on from there.

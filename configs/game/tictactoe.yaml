name: tictactoe  # Cells are 0-8, by rows.

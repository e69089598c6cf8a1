name: sokoban  # Push every box onto a goal. Moves are u, d, l and r.
size: 10  # Rows and columns of generated levels and of a network's planes, 6 to 16. Files may hold other sizes.
boxes: 4  # In a generated level, 1 to 6 and at most size - 4.
max_steps: null  # Moves before a level is lost, 1 to 60000. null: 120 for a level shaped like the generated ones, else 8 a cell.
rewards: solved  # solved: 1 at the end, discounted by 0.97. boxoban: -0.1 a step, +1 or -1 a box on or off a goal, +10 solved, 120 steps.

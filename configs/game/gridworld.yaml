name: gridworld  # Fetch the key, pass the door, reach the goal. Moves are u, d, l and r.
size: 8  # Rows and columns, 3 to 16.
max_steps: null  # Moves before a level is lost, 1 to 60000. null: size * size, enough for any generated level.

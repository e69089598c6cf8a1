name: random  # Any legal move.

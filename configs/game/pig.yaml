name: pig  # The dice game. Moves are roll and hold, and the die's are 1 to 6.
target: 100  # Integer, 2 to 500. The first to reach this many points wins.

name: uniform  # Every legal move alike.

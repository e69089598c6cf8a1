name: uct  # Upper confidence bounds for trees.
leaves: rollout  # rollout, or network for the tower's value head.
checkpoint: pretrained  # A model file, a run folder, or pretrained.
simulations: 1000  # Integer, 0 to 1e6. A move, not counting the evaluation of the root.
seconds: null  # Number, 0 to 86400, or null. A time budget a move, in place of simulations.
reuse_subtree: false  # Boolean. Keep the tree from one move of a game to the next.
exploration: 1.0  # Number, 0 to 1e6.
move_rule: mean  # visits, mean or lower_bound.
temperature: 0.0  # Number, 0 to 1e6. Above 0, the move is drawn by its visits instead.
solver: false  # Boolean. Prove won and lost nodes from finished games.
grid:  # Tuning tries every combination.
  exploration: [0.25, 0.5, 1.0, 2.0]  # List of values to try.
  move_rule: [visits, mean]  # List of values to try.

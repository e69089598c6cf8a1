name: random_play  # Positions from random play that avoids losing at once, or from a puzzle's solutions.
train: 150_000  # Integer, 1 to 1e8. Positions to train on.
validation: 2_000  # Integer, 1 to 1e8. Positions to choose checkpoints and tune on.
test: 4_000  # Integer, 1 to 1e8. Positions to measure accuracy on.
detours: 1.0  # Number, 0 to 1. How often a position 1 or 2 random moves off the line is added too.
opening_share: 0.1  # Number, 0 to 1. The share kept of the positions before exact_from_ply.
exact_from_ply: null  # Integer, 0 to the game's length, or null for the game's own. Solved from here.
teacher_simulations: 2_000  # Integer, 1 to 1e6. Of the rollout UCT that labels earlier positions.
teacher_checkpoint: null  # A model file or run folder, or null. With one, PUCT on its tower replaces that UCT.
played_share: 0.0  # Number, 0 to 1. Of the training positions, from games that the teacher plays.
first_ply: null  # Integer, 0 to the game's length, or null for its own. Of validation and test.
last_ply: null  # Integer, first_ply to the game's length, or null for its own.
seed: 0  # Integer, 0 or more. Apart from the run's seed, so that runs share their data.
cache: ${oc.env:MCTSNET_CACHE,cache}  # Path. The folder that keeps data sets.

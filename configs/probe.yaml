defaults:
  - common
  - game: connect4
  - agent: mctsnet
  - agent@baseline: puct
  - data: games
  - _self_

baseline:
  checkpoint: ${agent.checkpoint}  # A model file, a run folder, or pretrained.

positions: null  # Path or null. In a game without a solver: records to agree with, in place of the teacher.
budgets: [0.0, 0.1, 0.2, 0.4, 1.0, 2.0, 4.0, 10.0]  # List of numbers, 0 to 1000. Multiples of agent.simulations.
batch: 100  # Integer, 1 to 65536. Positions whose network calls go together.

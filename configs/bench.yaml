defaults:
  - common
  - game: connect4
  - network: resnet
  - agent: mctsnet
  - trainer/loss@loss: best_moves
  - trainer/estimator@estimator: reinforce
  - _self_

network:
  channels: 32  # The benchmark's model stays the same when the defaults change.
  blocks: 2
  summary: 64

batch: 128  # Integer, 1 to 65536. Examples in a batched step.
solver_positions: 4000  # Integer, 1 to 1e6. Positions that the solver is timed on.
repeats: 5  # Integer, 1 to 1000. Timings that each median is taken over.

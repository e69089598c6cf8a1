# @package _global_
# Othello, Hex or Go: Gumbel AlphaZero with a short search trains the tower, and a longer search then
# labels the positions that the MCTSnet reaches.
defaults:
  - override /trainer: selfplay
  - override /network: pooled_resnet
  - override /agent: mctsnet_wide

experiment: large_board

network:
  cell_policy: true
data:
  validation: 500
trainer:
  steps: 4_000
  checkpoint_every: 1_000
  log_every: 200
  lambda: 0.8
  teacher:
    simulations: 100
  exploring:
    simulations: 16
    considered_moves: 8
  round:
    games: 64
    steps: 32
    batch: 32
    random_plies: 30
    sampled_plies: 0
  ladder:
    simulations: [0]
  tower:
    learning_rate:
      start: 6.0e-3

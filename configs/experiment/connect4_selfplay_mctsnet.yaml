# @package _global_
# MCTSnet from its own games of Connect Four: Gumbel AlphaZero with a short search trains the tower,
# and a longer search then labels the positions that the MCTSnet reaches.
defaults:
  - override /trainer: selfplay

experiment: connect4_selfplay_mctsnet

trainer:
  steps: 10_000
  tower_share: 0.96
  checkpoint_every: 1_000
  log_every: 100
  lambda: 0.8
  round:
    steps: 32
    kept: 30
    random_plies: 12
  teacher:
    simulations: 100
  exploring:
    simulations: 16

# @package _global_
# MCTSnet from its own games of Connect Four: AlphaZero with a short search trains the tower, and a
# longer search then labels the positions that the MCTSnet reaches.
defaults:
  - override /trainer: selfplay
  - override /agent@trainer.teacher: puct

experiment: connect4_selfplay_mctsnet

trainer:
  steps: 8_400
  tower_share: 0.88
  checkpoint_every: 1_000
  log_every: 100
  lambda: 0.8
  round:
    games: 64
    steps: 16
    kept: 8
    random_plies: 12
  teacher:
    simulations: 100
  exploring:
    simulations: 12
  tower:
    batch: 128
  search:
    batch: 64

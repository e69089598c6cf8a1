# @package _global_
# MCTSnet on the tower of large_board or small_gumbel that `init` names. A longer Gumbel search values
# the moves in the positions of its own games, and it learns to throw little of that value away.
# PUCT taught worse in the trials of docs/self-play.md.
defaults:
  - override /trainer: selfplay
  - override /trainer/loss: best_moves
  - override /network: pooled_resnet

experiment: board_search

network:
  cell_policy: true
data:
  validation: 8
trainer:
  steps: 2_000
  tower_share: 0.0
  checkpoint_every: 1_000
  log_every: 100
  lambda: 0.8
  loss:
    regret_weight: 50.0
  teacher:
    simulations: 128
    value_scale: 0.3
  round:
    games: 32
    steps: 60
    batch: 32
    random_plies: 30
    sampled_plies: 0
  ladder:
    simulations: []
  search:
    batch: 64

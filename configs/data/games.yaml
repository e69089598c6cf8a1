defaults:
  - random_play
  - _self_

name: games  # In Connect Four, positions from games between searches; elsewhere as random_play.
player_simulations: 200  # Integer, 1 to 1e6. Of both players: rollout UCT, or PUCT on teacher_checkpoint.
labels: shipped  # A file of labelled positions that each split begins with, shipped, or null.

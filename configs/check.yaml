defaults:
  - common
  - game: tictactoe
  - network: resnet
  - agent: mctsnet
  - trainer/loss: move_values
  - trainer/estimator: reinforce
  - _self_

simulations: 7  # Integer, 2 to 1000. Of each search that is checked.

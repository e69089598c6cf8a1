defaults:
  - /agent@learned: mctsnet
  - /agent@plain: uct
  - _self_

name: auto  # For play and gtp: `learned` if there is a model for the game, and otherwise `plain`.
checkpoint: pretrained  # A model file, a run folder, or pretrained.
simulations: null  # Integer, 0 to 1e6, or null for the chosen agent's own.
seconds: null  # Number, 0 to 86400, or null. A time budget a move, in place of simulations.
calls: null  # Integer, 0 to 1e8, or null. Network calls for the whole game, in place of simulations.
plain:
  simulations: 10_000  # Integer, 0 to 1e6.

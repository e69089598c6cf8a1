defaults:
  - common
  - game: connect4
  - network: resnet
  - agent: mctsnet
  - trainer: supervised
  - agent@puct: puct
  - agent@gumbel: gumbel
  - game@uct.games.connect4: connect4
  - game@uct.games.othello: othello
  - game@uct.games.hex: hex
  - game@uct.games.go: go
  - _self_

puct:
  simulations: ${agent.simulations}  # Integer, 0 to 1e6.
gumbel:
  simulations: ${agent.simulations}  # Integer, 0 to 1e6.
uct:
  simulations: 1000  # Integer, 1 to 1e6. From the start of each of the games.

suites: [training, operations, threads, moves, self_play, uct, scaling, gru, solver]  # List of those to run.
batch: ${trainer.search.batch}  # Even integer, 4 to 8192. Examples in a step.
solver_positions: 4000  # Integer, 1 to 1e6. Positions that the solver is timed on.
repeats: 5  # Integer, 1 to 1000. Timings that each median is taken over.

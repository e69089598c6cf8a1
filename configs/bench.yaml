defaults:
  - common
  - game: connect4
  - network: resnet
  - agent: mctsnet
  - trainer/loss@loss: best_moves
  - trainer/estimator@estimator: reinforce
  - agent@puct: puct
  - agent@gumbel: gumbel
  - game@uct.games.connect4: connect4
  - game@uct.games.othello: othello
  - game@uct.games.hex: hex
  - game@uct.games.go: go
  - override agent/backup: gru
  - _self_

# The benchmark's model stays the same when the defaults change.
network:
  channels: 32  # Integer, 1 to 1024.
  blocks: 2  # Integer, 0 to 80.
  summary: 64  # Integer, 2 to 4096.
agent:
  embedding:
    with_value: false  # Boolean. Without it the memory is exactly the summary.
    with_tally: false  # Boolean.
  backup:
    hidden: 0  # Integer, 0 to 4096. At 0, a bare GRU cell.

puct:
  simulations: ${agent.simulations}  # Integer, 0 to 1e6.
gumbel:
  simulations: ${agent.simulations}  # Integer, 0 to 1e6.
uct:
  simulations: 1000  # Integer, 1 to 1e6. From the start of each of the games.

suites: [training, threads, moves, self_play, uct, scaling, gru, solver]  # List of those to run.
batch: 128  # Even integer, 4 to 8192. Examples in a batched step.
solver_positions: 4000  # Integer, 1 to 1e6. Positions that the solver is timed on.
repeats: 5  # Integer, 1 to 1000. Timings that each median is taken over.

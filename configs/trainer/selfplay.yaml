defaults:
  - loss: cross_entropy
  - estimator: reinforce
  - /agent@teacher: gumbel
  - _self_

name: selfplay  # The agent learns from its own search: AlphaZero with puct, and likewise gumbel or an MCTSnet.
steps: 2_000  # Integer, 0 to 1e9. Over both stages.
tower_share: 0.9  # Number, 0 to 1. Of the steps. An agent with no learned search gives it all.
checkpoint_every: 500  # Integer, 1 to 1e9. Steps between checkpoints, each with a snapshot and the ladder.
log_every: 20  # Integer, 1 to 1e9. Steps between lines of metrics.jsonl.
pause_at: null  # Integer, 0 to 1e9, or null. Stops at this step, ready for resume=DIR.
shards: 2  # Integer, 1 to 1024. Pieces of a batch that run side by side; raise it to use more cores.
symmetries: true  # Boolean. See each example through a random symmetry of the board.
gamma: 1.0  # Number, 0 to 1. Discount for each ply.
lambda: 1.0  # Number, 0 to 1. At 1 a value's target is the outcome; below, later searches' values count.

round:
  games: 128  # Integer, 1 to 1e6. Played before each round's steps.
  steps: 20  # Integer, 1 to 1e9.
  kept: 20  # Integer, 1 to 1e5. Rounds in the replay buffer.
  batch: 64  # Integer, 1 to 65536. Games whose network calls go together.
  random_plies: 8  # Integer, 0 to 10000. A game begins after up to this many random moves.
  sampled_plies: 4  # Integer, 0 to 1e5. Then this many are drawn from the search's policy.

teacher:  # For an MCTSnet: the search over its own tower's heads that gives its targets.
  simulations: 50  # Integer, 0 to 1e6.

exploring:  # While it plays itself, the search has these values for whichever of the keys it has.
  exploration: 1.5  # Number, 0 to 1e6.
  noise_weight: 0.25  # Number, 0 to 1.
  move_rule: visits  # visits, mean, lower_bound or minimax.
  gumbel_scale: 1.0  # Number, 0 to 1e6.

ladder:  # Fixed opponents, played at each checkpoint.
  simulations: [0, 100]  # List of integers, 0 to 1e6. Of rollout UCT; 0 is a random player.
  games: 48  # Integer, a multiple of the players, up to 1e7, or null for 100 from each seat.
  opening_plies: null  # Integer, 0 to the game's length, or null for the game's own.
  batch: 24  # Integer, 1 to 65536. Games whose network calls go together.

tower:
  batch: 256  # Integer, 1 to 65536, a multiple of shards.
  optimizer: muon  # adam, or muon for the matrices of the layers and Adam for the rest.
  learning_rate: {start: 1.0e-2, end: 0.0, shape: cosine, warmup: 0.02}  # Schedule, 0 to 1e6.
  weight_decay: 0.05  # Number, 0 to 100.
  max_gradient_norm: 1.0  # Number, 1e-9 to 1e9.

search:
  batch: 128  # Integer, 1 to 65536, a multiple of shards.
  optimizer: muon  # adam, or muon for the matrices of the layers and Adam for the rest.
  learning_rate: {start: 1.0e-2, end: 0.0, shape: cosine, warmup: 0.02}  # Schedule, 0 to 1e6.
  weight_decay: 0.01  # Number, 0 to 100.
  max_gradient_norm: 1.0  # Number, 1e-9 to 1e9.
  simulations: null  # Schedule, 0 to 10000, or null for agent.simulations. M in training.
  frozen: [tower]  # List of tower, embedding, outcome, backup, simulation_policy, readout.
  tower_loss_weight: 1.0  # Number, 0 to 1000. Of the tower's own heads, while it is not frozen.
  candidates: 1  # Integer, 1 to 64. Examples drawn for each one searched; only a solver's labels gain.

name: ppo  # Search-free self-play. It trains a tower alone, whatever the agent.
steps: 6_000  # Integer, 0 to 1e9. Minibatches.
checkpoint_every: 500  # Integer, 1 to 1e9. Steps between checkpoints, each with a snapshot and the ladder.
log_every: 20  # Integer, 1 to 1e9. Steps between lines of metrics.jsonl.
pause_at: null  # Integer, 0 to 1e9, or null. Stops at this step, ready for resume=DIR.
shards: 2  # Integer, 1 to 1024. Pieces of a batch that run side by side; raise it to use more cores.
gamma: 0.997  # Number, 0 to 1. Discount for each ply.
lambda: 0.95  # Number, 0 to 1. Of GAE; at 1 the advantage is the outcome less the value.
clip: 0.2  # Number, 0 to 1e6.
value_weight: 0.5  # Number, 0 to 1000.
entropy: 0.01  # Number, 0 to 1000. The weight of the bonus.

round:
  games: 256  # Integer, 1 to 1e6. Played before each round's steps.
  steps: 12  # Integer, 1 to 1e9. Minibatches drawn from those games.
  batch: 128  # Integer, 1 to 65536. Games whose network calls go together.
  random_plies: 40  # Integer, 0 to 10000. A game begins after up to this many random moves.

pool:  # Frozen earlier selves, whose moves carry no loss.
  size: 12  # Integer, 0 to 10000. 0 switches it off.
  every: 20  # Integer, 1 to 1e6. Rounds between new members.
  share: 0.5  # Number, 0 to 1. Of the games.

ladder:  # Fixed opponents, played at each checkpoint.
  simulations: [0, 100]  # List of integers, 0 to 1e6. Of rollout UCT; 0 is a random player.
  games: 48  # Integer, a multiple of the players, up to 1e7, or null for 100 from each seat.
  opening_plies: null  # Integer, 0 to the game's length, or null for the game's own.
  batch: 24  # Integer, 1 to 65536. Games whose network calls go together.

tower:
  batch: 256  # Integer, 1 to 65536, a multiple of shards.
  optimizer: muon  # adam, or muon for the matrices of the layers and Adam for the rest.
  learning_rate: {start: 2.0e-3, end: 0.0, shape: cosine, warmup: 0.02}  # Schedule, 0 to 1e6.
  weight_decay: 0.0  # Number, 0 to 100.
  max_gradient_norm: 0.5  # Number, 1e-9 to 1e9.

name: world_model  # Learns the rules from transitions, with the tower that `network` names.
steps: 2_000  # Integer, 0 to 1e9.
checkpoint_every: 500  # Integer, 1 to 1e9. Steps between checkpoints, each with a validation.
log_every: 20  # Integer, 1 to 1e9. Steps between lines of metrics.jsonl.
pause_at: null  # Integer, 0 to 1e9, or null. Stops at this step, ready for resume=DIR.
shards: 2  # Integer, 1 to 1024. Pieces of a batch that run side by side; raise it to use more cores.
symmetries: true  # Boolean. See each example through a random symmetry of the board.
reward_step: 0.5  # Number, 1e-6 to 1e6. Predicted rewards are rounded to multiples of this.

tower:
  batch: 256  # Integer, 1 to 65536, a multiple of shards.
  optimizer: muon  # adam, or muon for the matrices of the layers and Adam for the rest.
  learning_rate: {start: 1.0e-2, end: 0.0, shape: cosine, warmup: 0.02}  # Schedule, 0 to 1e6.
  weight_decay: 0.01  # Number, 0 to 100.
  max_gradient_norm: 1.0  # Number, 1e-9 to 1e9.
  stop_at_loss: null  # Number, 0 to 1e9, or null. Ends training once validation is this good.

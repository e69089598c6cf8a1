name: best_first  # For puzzles: opens the likeliest position until it has a solution, and then walks it.
checkpoint: pretrained  # A model file, a run folder, or pretrained.
inference: auto  # auto, eigen or torch: what runs the network. auto is eigen on the CPU, if it can.
calls: 1000  # Integer, 0 to 1e8. Network calls for a level.
value_weight: 8.0  # Number, 0 to 1000. Of the log of the parent's value.
prior_weight: 1.0  # Number, 0 to 1000. Of the log of the path's prior.
repeat_penalty: 2.0  # Number, 0 to 1e6. Off a move's merit, for each visit to where it leads, once the calls are spent.
grid:  # Tuning tries every combination.
  value_weight: [2.0, 4.0, 8.0, 16.0]  # List of values to try.
  prior_weight: [0.5, 1.0, 2.0]  # List of values to try.

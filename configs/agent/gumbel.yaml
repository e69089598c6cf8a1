name: gumbel  # Sequential halving at the root, for small budgets.
checkpoint: pretrained  # A model file, a run folder, or pretrained.
inference: auto  # auto, eigen or torch: what runs the network. auto is eigen on the CPU, if it can.
value_reading: expected  # expected for P(win) - P(loss), or class for the likeliest result.
model: rules  # What it plans in: rules, sham, or a world model's file or run folder.
simulations: 25  # Integer, 0 to 1e6. A move, not counting the evaluation of the root.
seconds: null  # Only null: the halving needs its budget in advance.
calls: null  # Integer, 0 to 1e8, or null. Network calls for a whole game or level, in place of simulations.
pace: 1.5  # Number, 0 to 1000. With calls: a move in usual doubt gets this many even shares of what is left.
focus: 0.5  # Number, 0 to 8. With calls: the power of the doubt in that share.
transpositions: false  # Boolean. Equal positions share one node.
proofs: false  # Boolean. Prove results from finished games, stop there, and follow the line for free.
reuse_subtree: false  # Boolean. Keep the tree from one move of a game to the next.
gumbel_scale: 0.0  # Number, 0 to 1e6. Of the noise at the root: 0 for play, 1 for self-play.
considered_moves: 16  # Integer, 1 to 384. How many the halving starts with.
visit_offset: 50.0  # Number, 0 to 1e6. Values weigh (visit_offset + most visits) * value_scale.
value_scale: 0.1  # Number, 0 to 1e6.
repeat_penalty: 0.0  # Number, 0 to 1e6. Off a move's merit, for each visit to where it leads.
repeat_merit: policy  # policy for the log of a move's share, or value for the search's value of it.
grid:  # Tuning tries every combination.
  considered_moves: [2, 4, 8, 16]  # List of values to try.
  value_scale: [0.03, 0.1, 0.3, 1.0]  # List of values to try.

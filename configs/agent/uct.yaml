name: uct  # Upper confidence bounds for trees.
leaves: rollout  # rollout, network for the tower's value head, or exact.
checkpoint: pretrained  # A model file, a run folder, or pretrained.
inference: auto  # auto, eigen or torch: what runs the network. auto is eigen on the CPU, if it can.
value_reading: expected  # expected for P(win) - P(loss), or class for the likeliest result.
model: rules  # What it plans in: rules, sham, or a world model's file or run folder.
simulations: 1000  # Integer, 0 to 1e6. A move, not counting the evaluation of the root.
seconds: null  # Number, 0 to 86400, or null. A time budget a move, in place of simulations.
calls: null  # Integer, 0 to 1e8, or null. Network calls for a whole game or level, in place of simulations.
pace: 1.2  # Number, 0 to 1000. With calls: a move in usual doubt gets this many even shares of what is left.
focus: 0.0  # Number, 0 to 8. With calls: the power of the doubt in that share, which a few rollouts cannot judge.
transpositions: false  # Boolean. Equal positions share one node.
proofs: false  # Boolean. Prove results from finished games, stop there, and follow the line for free.
reuse_subtree: false  # Boolean. Keep the tree from one move of a game to the next.
exploration: 1.0  # Number, 0 to 1e6.
move_rule: mean  # visits, mean, lower_bound, or minimax over the three most visited.
minimax_depth: null  # Integer, 1 to 256, or null as for the minimax agent. Of that rule.
temperature: 0.0  # Number, 0 to 1e6. Above 0, the move is drawn by its visits instead.
solver: false  # Boolean. Give proven nodes their exact values, but search on; proofs includes this.
repeat_penalty: 0.0  # Number, 0 to 1e6. Off a move's merit, for each visit to where it leads.
repeat_merit: policy  # policy for the log of a move's share, or value for the search's value of it.
grid:  # Tuning tries every combination.
  exploration: [0.25, 0.5, 1.0, 2.0]  # List of values to try.
  move_rule: [visits, mean]  # List of values to try.

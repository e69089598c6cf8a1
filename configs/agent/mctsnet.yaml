defaults:
  - embedding: projected
  - backup: tree_gru
  - simulation_policy: contextual
  - readout: valuing
  - _self_

name: mctsnet  # The learned search. A checkpoint brings its own networks, whatever the groups say.
checkpoint: pretrained  # A model file, a run folder, or pretrained.
inference: auto  # auto, eigen or torch: what runs the network. auto is eigen on the CPU, if it can.
simulations: 25  # Integer, 0 to 1e6. A move, not counting the evaluation of the root.
seconds: null  # Number, 0 to 86400, or null. A time budget a move, in place of simulations.
calls: null  # Integer, 0 to 1e8, or null. Network calls for a whole game or level, in place of simulations.
pace: 1.8  # Number, 0 to 1000. With calls: a move in usual doubt gets this many even shares of what is left.
focus: 1.0  # Number, 0 to 8. With calls: the power of the doubt in that share.
learned_doubt: true  # Boolean. With calls: the readout's own doubt, if it has one, and not the common rule's.
transpositions: false  # Boolean. Equal positions share one node.
proofs: false  # Boolean. Prove results from finished games, stop there, and follow the line for free.
reuse_subtree: false  # Boolean. Keep the tree from one move of a game to the next.
model: rules  # What it plans in: rules, sham, or a world model's file or run folder.
simulation_temperature: 0.5  # Number, 0 to 1e6. Of the simulation policy in play; training uses 1.
temperature: 0.0  # Number, 0 to 1e6. Of the move; 0 plays the favourite.
repeat_penalty: 0.0  # Number, 0 to 1e6. Off a move's merit, for each visit to where it leads.
grid:  # Tuning tries every combination.
  simulation_temperature: [0.0, 0.5, 1.0]  # List of values to try.

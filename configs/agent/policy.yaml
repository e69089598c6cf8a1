name: policy  # The tower's policy head, with no search.
checkpoint: pretrained  # A model file, a run folder, or pretrained.
inference: auto  # auto, eigen or torch: what runs the network. auto is eigen on the CPU, if it can.
temperature: 0.0  # Number, 0 to 1e6. Of the move; 0 plays the favourite.
repeat_penalty: 0.0  # Number, 0 to 1e6. Off a move's merit, for each visit to where it leads.

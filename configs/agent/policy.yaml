name: policy  # The tower's policy head, with no search.
checkpoint: pretrained  # A model file, a run folder, or pretrained.
temperature: 0.0  # Number, 0 to 1e6. Of the move; 0 plays the favourite.

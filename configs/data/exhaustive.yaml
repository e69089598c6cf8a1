name: exhaustive  # Every position, or transition, that can follow the start; at most 1e6 positions.
share: 1.0  # Number, 0 to 1. Trained on, without symmetries if below 1; the rest is the test split.
seed: 0  # Integer, 0 or more. Chooses that share.
cache: ${oc.env:MCTSNET_CACHE,cache}  # Path. The folder that keeps data sets.

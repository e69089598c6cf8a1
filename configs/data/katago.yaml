name: katago  # Go, labelled by KataGo's analysis engine: its own games, or those of `positions`.
model: ???  # Path. One of KataGo's networks.
command: katago  # Text, split at spaces outside quotes: the program, to which `analysis` and its options are added.
visits: 1  # Integer, 1 to 1e6. For each position; 1 gives the network's own policy and value.
timeout: 120  # Number, 0.001 to 1e6. Seconds that it has for each answer, and for its start.
train: 200_000  # Integer, 1 to 1e8. Positions to train on.
validation: 2_000  # Integer, 1 to 1e8. Positions to choose checkpoints and tune on.
test: 2_000  # Integer, 1 to 1e8. Positions to measure agreement on.
detours: 0.02  # Number, 0 to 1. The share of its games' moves that are uniformly random.
seed: 0  # Integer, 0 or more. Apart from the run's seed, so that runs share their data.
cache: ${oc.env:MCTSNET_CACHE,cache}  # Path. The folder that keeps data sets and labels.

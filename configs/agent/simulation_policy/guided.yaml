name: guided  # The prior, less the visits, plus the readout's own preference and a score of each child.
hidden: 32  # Integer, 0 to 4096. Width of that score's hidden layers; 0 for no score.

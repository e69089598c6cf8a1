name: mlp  # Fully connected layers with ReLU, on the flattened planes.
hidden: [128, 128]  # List of 1 to 64 integers, each 1 to 4096.
heads: both  # both, policy or value.

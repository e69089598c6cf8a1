name: aznet  # The residual network of Pgx's baseline models. These sizes are its version 0.
channels: 128  # Integer, 1 to 1024. Also the width of the value head's hidden layer.
blocks: 6  # Integer, 0 to 80. Each has two 3x3 convolutions.

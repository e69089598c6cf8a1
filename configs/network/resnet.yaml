name: resnet  # A residual trunk with policy and value heads.
channels: 32  # Integer, 1 to 1024.
blocks: 2  # Integer, 0 to 80. Each has two 3x3 convolutions.
summary: 64  # Integer, 2 to 4096. The vector that the heads read.
hints: true  # Boolean. Also see the game's hints, such as Connect Four's threats, if it has any.

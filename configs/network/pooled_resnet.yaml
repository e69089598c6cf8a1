name: pooled_resnet  # The resnet, read by its mean features on the cells of each input plane.
channels: 32  # Integer, 1 to 1024.
blocks: 4  # Integer, 0 to 80. Each has two 3x3 convolutions.
summary: 64  # Integer, 2 to 4096. The vector that the heads read.
rim: 0  # Integer, 0 to under half the board. Cells along each edge that are not looked at.
cell_policy: false  # Boolean. Where moves are cells, each also gets a logit from its own features.
hints: true  # Boolean. Also see the game's hints, such as Sokoban's walks, if it has any.

name: transformer  # A transformer encoder with a token for each cell, and resnet's heads.
channels: 32  # Integer, 2 to 1024. The width of a token.
blocks: 2  # Integer, 0 to 80. Each has self-attention and a two-layer MLP.
attention_heads: 4  # Integer, 1 to 64, that divides channels.
expansion: 2  # Integer, 1 to 8. The width of a block's MLP, in multiples of channels.
summary: 64  # Integer, 2 to 4096. The vector that the heads read.

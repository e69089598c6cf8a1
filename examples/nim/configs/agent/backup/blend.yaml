name: blend
rate: 0.25  # Number, 0 to 1.

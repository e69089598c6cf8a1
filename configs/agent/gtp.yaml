name: gtp  # An outside engine, for Go or Hex.
command: null  # Text, split at spaces outside quotes, or a list: the program and its arguments. No shell reads it.
timeout: 60  # Number, 0.001 to 1e6. Seconds that it has for each answer.

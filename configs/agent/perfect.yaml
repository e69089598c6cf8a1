name: perfect  # Any move that keeps the exact value.

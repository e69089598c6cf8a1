name: perfect  # Any move that keeps the exact value.
limits: ${solver}  # Map of seconds and megabytes, as under solver.

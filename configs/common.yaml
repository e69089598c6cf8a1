seed: 0  # Integer, 0 or more. Everything random in a run follows from it.
threads: null  # Integer, 1 to 1024, or null for every core. Results do not depend on it.
device: auto  # auto, cpu, cuda or cuda:N. Where networks run; auto is a GPU if there is one, but not in play, gtp and analyze.
precision: float32  # float32, tf32 (CUDA only) or bfloat16 (of the tower).
solver:  # Beyond either limit a position is "unsolved".
  seconds: 300  # Number, 0.001 to 1e9. For one position.
  megabytes: 1024  # Integer, 1 to 1e6. For each thread's tables.

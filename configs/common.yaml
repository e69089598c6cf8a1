seed: 0  # Integer, 0 or more. Everything random in a run follows from it.
threads: null  # Integer, 1 to 1024, or null for every core. Results do not depend on it.
device: auto  # auto or cpu.

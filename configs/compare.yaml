defaults:
  - training
  - agent: mctsnet
  - agent@baselines.random: random
  - agent@baselines.policy: policy
  - agent@baselines.uct: uct
  - agent@baselines.uct_network: uct
  - agent@baselines.puct: puct
  - agent@baselines.puct_solver: puct
  - _self_

agent:
  checkpoint: null  # Null trains the agent. A path or `pretrained` compares that model instead.

baselines:
  policy:
    checkpoint: null  # Null, here and below, is the compared agent's tower.
  uct:
    simulations: ${agent.simulations}
    seconds: ${agent.seconds}
    reuse_subtree: ${agent.reuse_subtree}
  uct_network:
    leaves: network
    checkpoint: null
    simulations: ${agent.simulations}
    seconds: ${agent.seconds}
    reuse_subtree: ${agent.reuse_subtree}
  puct:
    checkpoint: null
    simulations: ${agent.simulations}
    seconds: ${agent.seconds}
    reuse_subtree: ${agent.reuse_subtree}
  puct_solver:
    solver: true
    checkpoint: null
    simulations: ${agent.simulations}
    seconds: ${agent.seconds}
    reuse_subtree: ${agent.reuse_subtree}

comparison:
  reference: puct  # A key of baselines: the opponent of every row.
  extra_simulations:  # For `agent` or a key of baselines, further budgets to show it at.
    agent: [0]  # List of integers, 0 to 1e6.
    uct: [1000]  # List of integers, 0 to 1e6.
  tune: true  # Boolean. Tune each row over its agent's grid, on validation positions.
  games: 200  # Integer, a multiple of the players, up to 1e7. For each row.
  opening_plies: null  # Integer, 0 to the game's length, or null for the game's own.
  batch: 100  # Integer, 1 to 65536. Games or positions whose network calls go together.

defaults:
  - training
  - agent: mctsnet
  - agent@baselines.random: random
  - agent@baselines.policy: policy
  - agent@baselines.uct: uct
  - agent@baselines.uct_network: uct
  - agent@baselines.puct: puct
  - agent@baselines.puct_solver: puct
  - agent/gumbel@baselines.gumbel  # No group, so that +agent@baselines.gumbel=gumbel is no clash.
  - agent@baselines.best_first: best_first
  - optional recipe: ${trainer}_${agent}
  - _self_

agent:
  checkpoint: null  # Null trains the agent. A path or `pretrained` compares that model instead.

# Whatever helps the agent, the baselines get too: its budget, reuse_subtree, transpositions and proofs.
baselines:
  policy:
    checkpoint: null  # A path or pretrained, or null for the compared agent's tower.
  uct:
    simulations: null  # Integer, 0 to 1e6, or null for the compared agent's budget.
  uct_network:
    leaves: network  # rollout, network or exact.
    exploration: 0.25  # Number, 0 to 1e6.
    move_rule: visits  # visits, mean, lower_bound or minimax.
    grid:
      exploration: [0.03, 0.1, 0.25, 0.5, 1.0]  # List of values to try.
      move_rule: [visits, mean, lower_bound]  # List of values to try.
    checkpoint: null  # A path or pretrained, or null for the compared agent's tower.
    simulations: null  # Integer, 0 to 1e6, or null for the compared agent's budget.
  puct:
    checkpoint: null  # A path or pretrained, or null for the compared agent's tower.
    simulations: null  # Integer, 0 to 1e6, or null for the compared agent's budget.
  puct_solver:
    solver: true  # Boolean.
    checkpoint: null  # A path or pretrained, or null for the compared agent's tower.
    simulations: null  # Integer, 0 to 1e6, or null for the compared agent's budget.
  gumbel:  # Left out on a time budget.
    checkpoint: null  # A path or pretrained, or null for the compared agent's tower.
    simulations: null  # Integer, 0 to 1e6, or null for the compared agent's budget.
  best_first:  # Only in puzzles.
    checkpoint: null  # A path or pretrained, or null for the compared agent's tower.

comparison:
  reference: puct  # A key of baselines: the opponent of every row.
  extra_simulations:  # For `agent` or a key of baselines, further budgets to show it at.
    agent: [0]  # List of integers, 0 to 1e6.
    uct: [1000]  # List of integers, 0 to 1e6.
  tune: true  # Boolean. Tune each row over its agent's grid, on validation positions.
  games: null  # Integer, a multiple of the players, up to 1e7, or null for 100 from each seat.
  opening_plies: null  # Integer, 0 to the game's length, or null for the game's own.
  batch: 100  # Integer, 1 to 65536. Games or positions whose network calls go together.

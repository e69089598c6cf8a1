# Connect Four without a solver, each method from its own games.
quick:
  train: $tiny data.validation=2 trainer.round.games=2 trainer.ladder.simulations=[]
  arena: games=2

tables:
  selfplay:
    caption: >-
      Connect Four without a solver, in 1,000 games. Searches make 25 simulations, with constants that
      are not tuned for these towers.
    columns:
      minutes: {title: CPU minutes, decimals: 0, divided_by: 60}
      score:

jobs:
  - for:
      learner:
        - {run: puct, method: AlphaZero, training: +experiment=connect4_selfplay, agents: [puct], rollouts: 1000}
        # Its search leaves the tower as Gumbel AlphaZero made it.
        - run: mctsnet
          method: Gumbel, then MCTSnet
          training: +experiment=connect4_selfplay_mctsnet agent=mctsnet_wide agent/backup=gru agent.embedding.with_tally=false
          agents: [policy, gumbel, mctsnet]
          rollouts: 1000
        - {run: ppo, method: PPO, training: +experiment=connect4_ppo, agents: [policy], rollouts: 100}
    jobs:
      - name: selfplay/connect4-$run
        run: train $training $plain_tower
        cells:
          - for: {label: $agents}
            in: selfplay
            row: &row {method: $method, agent: $label, opponent: UCT at $rollouts}
            minutes: cpu_seconds
      - for: {entry: [{label: policy, is: policy}, {label: puct, is: puct}, {label: gumbel, is: gumbel}, {label: mctsnet, is: mctsnet_wide}]}
        when: {label: $agents}
        name: selfplay/connect4-$run-plays-$label
        run: arena games=1000
        a: $is checkpoint=selfplay/connect4-$run
        b: uct simulations=$rollouts
        cells: [{in: selfplay, row: *row, score: score}]

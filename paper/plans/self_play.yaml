# Learning without a solver, each method from its own games.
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
  ppo:
    caption: PPO's raw policy and Gumbel AlphaZero's, neither tuned for these games, in 1,000 games a pair.
    columns:
      ppo_minutes: {title: "PPO, CPU min", decimals: 0, divided_by: 60}
      gumbel_minutes: {title: "Gumbel, CPU min", decimals: 0, divided_by: 60}
      ppo_random: {title: PPO against random}
      gumbel_random: {title: Gumbel against random}
      ppo_gumbel: {title: PPO against Gumbel, decimals: 2}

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

  - for:
      rules:
        - {game: othello, ppo_steps: 14000, gumbel_steps: 9000}
        - {game: hex, ppo_steps: 7500, gumbel_steps: 4000}
        - {game: go, ppo_steps: 9500, gumbel_steps: 4000}
    jobs:
      - for: {learner: [{method: ppo, steps: $ppo_steps}, {method: gumbel, steps: $gumbel_steps}]}
        name: selfplay/$game-$method
        run: train +experiment=small_$method $plain_tower game=$game trainer.steps=$steps
        cells: [{in: ppo, row: {game: $game}, "${method}_minutes": cpu_seconds}]
      - for:
          match:
            - {pair: ppo_random, method: ppo, opponent: random}
            - {pair: gumbel_random, method: gumbel, opponent: random}
            - {pair: ppo_gumbel, method: ppo, opponent: policy checkpoint=selfplay/$game-gumbel}
        name: selfplay/$game-$pair
        run: arena game=$game games=1000 opening_plies=4
        a: policy checkpoint=selfplay/$game-$method
        b: $opponent
        cells: [{in: ppo, row: {game: $game}, $pair: score}]

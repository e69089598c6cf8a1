# Trials of PPO and Gumbel AlphaZero, as many for each: short runs on a seed of their own, judged by play alone.
let:
  on_board: $unwatched game=$game network=pooled_resnet network.cell_policy=true trainer.round.random_plies=30
  tried: ppo/trial/$game-$method
  ppo_base: >-
    trainer=ppo agent=policy trainer.pool.size=0 trainer.lambda=0.7 trainer.entropy=0.03 trainer.tower.weight_decay=0.05
    trainer.tower.learning_rate.start=0.004 trainer.tower.batch=128 trainer.round.games=32 trainer.round.steps=6
  gumbel_base: >-
    trainer=selfplay agent=gumbel agent.simulations=16 agent.considered_moves=8 trainer.lambda=0.8 trainer.round.sampled_plies=0
    trainer.tower.learning_rate.start=0.006 trainer.tower.batch=128 trainer.round.games=16 trainer.round.steps=12 trainer.round.kept=8
  ppo_large: $ppo_base trainer.tower.batch=256 trainer.round.games=64 trainer.round.steps=12
  gumbel_four: $gumbel_base agent.simulations=4 agent.considered_moves=4 trainer.round.games=32
  ppo_joined: $ppo_large trainer.lambda=0.9 trainer.entropy=0.01 trainer.tower.learning_rate.start
  gumbel_joined: $gumbel_four trainer.lambda=0.95 trainer.tower.learning_rate.start
  # The steps take about two minutes in Othello, and three in Hex.
  learners_tried:
    - method: ppo
      second: large
      trials:
        - {key: base, change: "32 games a round, batches of 128", keys: $ppo_base, othello: 2440, hex: 1590}
        - {key: large, change: twice both, keys: $ppo_large, othello: 1480, hex: 990}
        - {key: lambda, change: and λ = 0.9 for 0.7, keys: $ppo_large trainer.lambda=0.9, othello: 1480, hex: 990}
        - {key: rate, change: and half the learning rate, keys: $ppo_large trainer.tower.learning_rate.start=0.002, othello: 1480, hex: 990}
        - {key: entropy, change: and a third of the entropy bonus, keys: $ppo_large trainer.entropy=0.01, othello: 1480, hex: 990}
        - {key: faster, change: "and λ = 0.9, a third of the bonus, at 2.5 times the rate", keys: $ppo_joined=0.01, othello: 1480, hex: 990}
        - {key: fastest, change: "and λ = 0.9, a third of the bonus, at 5 times the rate", keys: $ppo_joined=0.02, othello: 1480, hex: 990}
    - method: gumbel
      second: four
      trials:
        - {key: base, change: "16 simulations, 16 games a round", keys: $gumbel_base, othello: 1230, hex: 730}
        - {key: four, change: "4 simulations, 32 games", keys: $gumbel_four, othello: 1830, hex: 1140}
        - {key: lambda, change: and λ = 0.95 for 0.8, keys: $gumbel_four trainer.lambda=0.95, othello: 1830, hex: 1140}
        - {key: rate, change: and half the learning rate, keys: $gumbel_four trainer.tower.learning_rate.start=0.003, othello: 1830, hex: 1140}
        - {key: scale, change: and a third of the values' scale, keys: $gumbel_four agent.value_scale=0.033, othello: 1830, hex: 1140}
        - {key: faster, change: "and λ = 0.95, at 2.5 times the rate", keys: $gumbel_joined=0.015, othello: 1830, hex: 1140}
        - {key: fastest, change: "and λ = 0.95, at 5 times the rate", keys: $gumbel_joined=0.03, othello: 1830, hex: 1140}

quick:
  train: $tiny trainer.steps=2 data.validation=2 trainer.round.games=2
  arena: games=2

tables:
  ppo_trials:
    caption: Trials on the large boards. Each raw policy plays 600 games against its method's second row, on which the later rows build.
    columns:
      othello_minutes: {title: "Othello, CPU min", decimals: 1, divided_by: 60}
      othello: {title: Score}
      hex_minutes: {title: "Hex, CPU min", decimals: 1, divided_by: 60}
      hex: {title: Score}

jobs:
  - for: {rules: [{game: othello, steps: $othello}, {game: hex, steps: $hex}], learner: $learners_tried}
    jobs:
      - for: {entry: $trials}
        name: $tried-$key
        run: train $keys $on_board seed=10 trainer.steps=$steps
        cells: [{in: ppo_trials, row: &trial {method: $method, change: $change}, "${game}_minutes": cpu_seconds}]
      - for: {entry: $trials}
        name: $tried-$key-plays
        run: arena game=$game games=600 opening_plies=6 seed=10
        a: policy checkpoint=$tried-$key
        b: policy checkpoint=$tried-$second
        cells: [{in: ppo_trials, row: *trial, $game: score}]

# PPO against Gumbel AlphaZero, each from its own games. The experiments have the row of ppo_trials.yaml that is
# best on average, and Hex has its own best rows.
let:
  learned: ppo/$game/$method-$length
  rate: trainer.tower.learning_rate.start
  # A run of each length starts from nothing. Their steps take about as long in both methods.
  lengths:
    - {length: short, steps: $short, kept: "", ships: false}
    - {length: middle, steps: $middle, kept: "", ships: false}
    - {length: long, steps: $long_run, kept: $model, ships: $shipped}
  model: $game-$method
  shipped: false
  # boards.yaml trains more seeds of this tower.
  hex_tower_steps: 3348
  hex_tower_keys: $rate=0.03
  rivals:
    - game: othello
      title: Othello 8x8
      published: 0.671
      methods:
        - {method: ppo, called: PPO, short: 672, middle: 2016, long_run: 6048, keys: ""}
        - {method: gumbel, called: Gumbel AlphaZero, short: 780, middle: 2340, long_run: 7020, keys: ""}
    - game: hex
      title: Hex 11x11
      published: 0.835
      methods:
        - {method: ppo, called: PPO, short: 324, middle: 972, long_run: 2916, keys: trainer.entropy=0.01 trainer.lambda=0.7}
        - method: gumbel
          called: Gumbel AlphaZero
          short: 372
          middle: 1116
          long_run: $hex_tower_steps
          keys: $hex_tower_keys
          model: hex-11x11-tower
          shipped: true
    - game: go
      title: Go 9x9
      published: 0.817
      methods:
        - {method: ppo, called: PPO, short: 324, middle: 972, long_run: 2916, keys: ""}
        - {method: gumbel, called: Gumbel AlphaZero, short: 312, middle: 936, long_run: 2808, keys: ""}

quick:
  train: $tiny trainer.steps=2 data.validation=2 trainer.round.games=2
  arena: games=2

tables:
  ppo:
    caption: >-
      PPO's raw policy against Gumbel AlphaZero's, after as many trials each, in 1,000 games. The published scores are of
      the-puzzler/selfplay's PPO, after a billion environment steps, against Pgx's released networks.
    columns:
      ppo_minutes: {title: "PPO, CPU min", decimals: 1, divided_by: 60}
      gumbel_minutes: {title: "Gumbel, CPU min", decimals: 1, divided_by: 60}
      ppo_gumbel: {title: PPO against Gumbel}
      published: {title: Published}
  ppo_othello: &curve
    caption: Strength against cost in Othello. Elo is from 400 games against the raw policy of Gumbel AlphaZero's middle run.
    columns:
      steps: {title: "Environment steps, millions", decimals: 2, divided_by: 1000000}
      passes: {title: "Network passes, millions", decimals: 2, divided_by: 1000000}
      minutes: {title: CPU minutes, decimals: 1, divided_by: 60}
      elo:
    plots:
      - {column: elo, series: method, x: steps}
      - {column: elo, series: method, x: passes}
      - {column: elo, series: method, x: minutes}
  ppo_hex: {<<: *curve, caption: The same in Hex 11x11.}
  ppo_go: {<<: *curve, caption: The same in Go 9x9.}

jobs:
  - for: {rules: $rivals}
    jobs:
      - for: {learner: $methods, run: $lengths}
        name: $learned
        run: train +experiment=small_$method $unwatched game=$game $keys trainer.steps=$steps
        keeps: $kept
        ships: $ships
        cells:
          - in: ppo_$game
            row: &run {method: $called, run: $length}
            steps: last_step.cost.environment_steps
            passes: last_step.cost.network_passes
            minutes: cpu_seconds
          - {when: {length: long}, in: ppo, row: {game: $title}, "${method}_minutes": cpu_seconds}
      - for: {learner: $methods, run: $lengths}
        name: $learned-plays
        run: arena game=$game games=400 opening_plies=6
        a: policy checkpoint=$learned
        b: policy checkpoint=ppo/$game/gumbel-middle
        cells: [{in: ppo_$game, row: *run, elo: elo}]
      - name: ppo/$game/match
        run: arena game=$game games=1000 opening_plies=6
        a: policy checkpoint=ppo/$game/ppo-long
        b: policy checkpoint=ppo/$game/gumbel-long
        cells: [{in: ppo, row: {game: $title}, ppo_gumbel: score, published: $published}]

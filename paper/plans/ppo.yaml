# PPO against Gumbel AlphaZero, each from its own games.
quick:
  train: $tiny data.validation=2 trainer.round.games=2 trainer.ladder.simulations=[]
  arena: games=2

tables:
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

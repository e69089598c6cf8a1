# Connect Four on a clock, with proofs, on the wide models.
let:
  game_calls: calls=350 proofs=true
  shipped: connect4/seed-0
  clock_games: games=1500
  long_budget: simulations=100

quick:
  let: {game_calls: calls=30 proofs=true, long_budget: simulations=2}
  arena: games=2

tables:
  connect4_clock:
    caption: >-
      Connect Four on a clock of 350 calls a game, with proofs, against PUCT at 25 simulations, which
      takes about as many: 1,500 games on one seed. The stopping rule has its default constants.
    columns:
      score:
      gain: {title: Less even shares', difference_of: score, against: {shares: even}}
      calls:
  connect4_variance:
    caption: PUCT with variance-scaled exploration against PUCT without, in 3,000 games on one seed.
    columns:
      score:

jobs:
  - for:
      entry:
        - {label: puct, is: puct checkpoint=$shipped/tower}
        - {label: gumbel, is: gumbel checkpoint=$shipped/tower}
        - {label: mctsnet, is: mctsnet_wide checkpoint=$shipped/mctsnet}
      rule: [{shares: even, keys: focus=0 pace=1.2}, {shares: doubt, keys: ""}]
    name: clock/connect4/$label-$shares
    run: arena $clock_games
    a: $is $game_calls $keys tuned=$tuning/$label-play
    b: puct checkpoint=$shipped/tower simulations=25 tuned=$tuning/puct-play
    cells: [{in: connect4_clock, row: {agent: $label, shares: $shares}, score: score, calls: network_calls_per_game}]

  - for: {entry: [{simulations: 25, budget: simulations=25}, {simulations: 100, budget: $long_budget}]}
    name: clock/variance/$simulations
    run: arena games=3000
    a: puct checkpoint=$shipped/tower $budget variance_scale=0.85 tuned=$tuning/puct-play
    b: puct checkpoint=$shipped/tower $budget tuned=$tuning/puct-play
    cells: [{in: connect4_variance, row: {simulations: $simulations}, score: score}]

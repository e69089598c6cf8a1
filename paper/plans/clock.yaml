# Searches on a clock, with proofs, on the wide models.
let:
  level_calls: calls=1000
  game_calls: calls=350 proofs=true
  graph: $level_calls transpositions=true proofs=true
  shipped: connect4/seed-0
  clock_games: games=1500
  long_budget: simulations=100
  puzzle_searches:
    - {label: puct, is: puct checkpoint=sokoban/tower-4 $graph}
    - {label: gumbel, is: gumbel checkpoint=sokoban/tower-4 $graph}
    - {label: mctsnet, is: mctsnet_wide checkpoint=sokoban/mctsnet $graph}

quick:
  let: {level_calls: calls=8, game_calls: calls=30 proofs=true, long_budget: simulations=2}
  tune: games=2
  arena: games=2

tables:
  sokoban_calls:
    caption: >-
      Test levels solved in 120 steps on a clock of 1,000 calls, with transpositions and proofs. The
      calls include each move's one after the clock has run out.
    columns:
      solved: {title: Solved %, decimals: 1, times: 100}
      gain: {title: Less best-first's, difference_of: solved, against: {agent: best_first}}
      calls: {title: Calls a level}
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
  - name: clock/tuning/best_first
    run: tune $late game=sokoban by=score batch=20 games=300 $tuning_levels
    agent: best_first checkpoint=sokoban/tower-4 $level_calls
  - name: clock/sokoban/best_first
    run: arena game=sokoban $test_levels
    a: best_first checkpoint=sokoban/tower-4 $level_calls tuned=clock/tuning/best_first
    cells:
      - {in: sokoban_calls, row: {agent: best_first}, solved: score, calls: network_calls_per_game}
  # The constants for 25 simulations stand, so only those of the clock are tried.
  - for: {entry: $puzzle_searches}
    jobs:
      - name: clock/tuning/$label
        run: tune $late game=sokoban by=score batch=20 games=200 $tuning_levels
        agent: $is tuned=sokoban/tuning/$label
      - name: clock/sokoban/$label
        run: arena game=sokoban $test_levels
        a: $is tuned=clock/tuning/$label
        cells:
          - {in: sokoban_calls, row: {agent: $label}, solved: score, calls: network_calls_per_game}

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

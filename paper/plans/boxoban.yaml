# Sokoban on a clock of calls: the learned best-first search against the hand-written one.
let:
  level_calls: calls=1000
  more_level_calls: calls=3000
  curve_clocks: [{clock: 100}, {clock: 300}, {clock: 1000}, {clock: 3000}]
  best_first_grid: >-
    ~agent.grid +agent.grid={value_weight:[4.0,8.0,16.0,32.0,64.0],prior_weight:[0.25,0.5,1.0,2.0,4.0],$repeats}
  on_clock:
    - {label: best_first, is: best_first checkpoint=boxoban/tower}
    - {label: best_first_long, is: best_first checkpoint=boxoban/long-tower}
    - {label: mctsnet, is: mctsnet_frontier checkpoint=boxoban/mctsnet}
    - {label: frozen_backup, is: mctsnet_frontier checkpoint=boxoban/frozen-backup}
    - {label: frozen_policy, is: mctsnet_frontier checkpoint=boxoban/frozen-policy}
  puct_on_clock: puct checkpoint=boxoban/tower transpositions=true proofs=true

quick:
  let: {level_calls: calls=8, more_level_calls: calls=12, curve_clocks: [{clock: 4}, {clock: 8}]}
  train: $tiny data.train=100 data.validation=4 trainer.search.batch=4 trainer.search.simulations=4
  tune: games=2
  arena: games=2

tables:
  boxoban:
    caption: >-
      $levels_caption solved in 120 steps, on one seed: 1,000 of each set, with a clock of 1,000 calls
      or, for the hard ones, 3,000. The tower of best_first_long has trained on for as long as the search took.
    columns:
      solved: {title: Solved %, decimals: 1, times: 100}
      gain: {title: Less best-first's, difference_of: solved, against: {agent: best_first}}
      calls: {title: Calls a level}
  boxoban_parts:
    caption: >-
      The same with a part of MCTSnet frozen at its start, on one seed. A frozen backup is a random GRU, and
      a frozen simulation policy is an untuned best-first search that reads no memory, whose readout had 400 steps.
    columns:
      solved: {title: Solved %, decimals: 1, times: 100}
      gain: {title: Less the whole's, difference_of: solved, against: {agent: mctsnet}}
      calls: {title: Calls a level}
  sokoban_calls:
    caption: >-
      Medium levels solved on each clock, with the constants of 1,000 calls. The calls include each move's one after
      the clock has run out. Times are of one core, beside another such job.
    columns:
      solved: {title: Solved %, decimals: 1, times: 100}
      calls: {title: Calls a level}
      time: {title: ms a level, decimals: 1}
    plots:
      - {column: solved, series: agent, x: calls}
      - {column: solved, series: agent, x: time}

jobs:
  # The levels of the search, and its time.
  - name: boxoban/long-tower
    run: >-
      train +experiment=boxoban $search_levels init=boxoban/tower seed=7 trainer.shards=1 trainer.steps=4500
      trainer.checkpoint_every=1500 trainer.tower.learning_rate.start=0.001
    keeps: sokoban-long-tower
  - name: boxoban/frozen-backup
    run: $frontier trainer.search.frozen=[tower,backup]
    keeps: sokoban-frozen-backup
  # Training cannot change its search, so this is only for the readout, which moves once the calls are spent.
  - name: boxoban/frozen-policy
    run: $frontier trainer.search.frozen=[tower,simulation_policy] trainer.steps=400 trainer.checkpoint_every=400
    keeps: sokoban-frozen-policy

  - for: {entry: $on_clock}
    jobs:
      - when: {label: [best_first, best_first_long]}
        name: boxoban/tuning/$label
        run: tune $late game=sokoban by=score batch=20 games=300 $harder_tuning_levels $best_first_grid
        agent: $is $level_calls
      - when: {label: [mctsnet, frozen_backup, frozen_policy]}
        name: boxoban/tuning/$label
        run: tune $late game=sokoban by=score batch=20 games=300 $harder_tuning_levels ~agent.grid +agent.grid={$repeats}
        agent: $is $level_calls
  - name: boxoban/tuning/puct
    run: tune $late game=sokoban by=score batch=20 games=200 $harder_tuning_levels
    agent: $puct_on_clock $level_calls tuned=sokoban/tuning/puct

  - for:
      levels:
        - {set: unfiltered, words: $test_levels, budget: $level_calls}
        - {set: medium, words: $medium_levels, budget: $level_calls}
        - {set: hard, words: $hard_levels, budget: $more_level_calls}
      entry: $on_clock
    name: boxoban/$set/$label
    run: arena game=sokoban $words
    a: $is $budget tuned=boxoban/tuning/$label
    cells:
      - when: {label: [best_first, best_first_long, mctsnet]}
        in: boxoban
        row: {levels: $set, agent: $label}
        solved: score
        calls: network_calls_per_game
      - when: {label: [mctsnet, frozen_backup, frozen_policy]}
        in: boxoban_parts
        row: {levels: $set, agent: $label}
        solved: score
        calls: network_calls_per_game

  - name: boxoban/curve/policy
    run: arena game=sokoban $medium_levels
    a: policy checkpoint=boxoban/tower tuned=sokoban/tuning/policy-repeats
    cells: [{in: sokoban_calls, row: {agent: policy}, solved: score, calls: network_calls_per_game, time: seconds_per_game}]
  - for:
      entry:
        - {label: puct, is: $puct_on_clock}
        - {label: best_first, is: best_first checkpoint=boxoban/tower}
        - {label: mctsnet, is: mctsnet_frontier checkpoint=boxoban/mctsnet}
      point: $curve_clocks
    name: boxoban/curve/$label-$clock
    run: arena game=sokoban $medium_levels
    a: $is calls=$clock tuned=boxoban/tuning/$label
    cells:
      - {in: sokoban_calls, row: {agent: $label, clock: $clock}, solved: score, calls: network_calls_per_game, time: seconds_per_game}

# Sokoban's harder levels: a tower with hints, and the learned best-first search on it.
let:
  harder_caption: Generated levels, all of one kind,
  tower_levels: ""
  search_levels: data.seed=1
  harder_tuning_levels: ""
  hard_levels: games=1000 seed=4
  more_level_calls: calls=3000

with_outside:
  harder_caption: Boxoban's levels (Guez et al. 2018)
  tower_levels: positions=outside/sokoban/boxoban/medium_train
  search_levels: positions=outside/sokoban/boxoban/medium_search
  harder_tuning_levels: positions=outside/sokoban/boxoban/medium_valid
  hard_levels: positions=outside/sokoban/boxoban/hard

quick:
  let: {more_level_calls: calls=12}
  train: $tiny data.train=100 data.validation=4 trainer.search.batch=4 trainer.search.simulations=4
  tune: games=2
  arena: games=2

tables:
  boxoban:
    caption: >-
      $harder_caption solved in 120 steps, on one seed: 1,000 of each set, with a clock of 1,000 calls
      or, for the hard ones, 3,000. Best-first's constants were tuned on other medium levels.
    columns:
      solved: {title: Solved %, decimals: 1, times: 100}
      gain: {title: Less best-first's, difference_of: solved, against: {agent: best_first}}
      calls: {title: Calls a level}

jobs:
  - name: boxoban/tower
    run: train +experiment=boxoban $tower_levels init=sokoban/tower-4 seed=6 trainer.shards=1
    keeps: boxoban-tower
  - name: boxoban/mctsnet
    run: train +experiment=boxoban_search $search_levels init=boxoban/tower trainer.shards=1
    keeps: boxoban-mctsnet
  - name: boxoban/tuning/best_first
    run: >-
      tune $late game=sokoban by=score batch=20 games=300 $harder_tuning_levels ~agent.grid
      +agent.grid={value_weight:[4.0,8.0,16.0,32.0,64.0],prior_weight:[0.25,0.5,1.0,2.0,4.0]}
    agent: best_first checkpoint=boxoban/tower $level_calls
  - for:
      levels:
        - {set: unfiltered, words: $test_levels, clock: $level_calls}
        - {set: medium, words: $medium_levels, clock: $level_calls}
        - {set: hard, words: $hard_levels, clock: $more_level_calls}
      entry:
        - {label: best_first, is: best_first checkpoint=boxoban/tower tuned=boxoban/tuning/best_first}
        - {label: mctsnet, is: mctsnet_frontier checkpoint=boxoban/mctsnet repeat_penalty=2.0}
    name: boxoban/$set/$label
    run: arena game=sokoban $words
    a: $is $clock
    cells: [{in: boxoban, row: {levels: $set, agent: $label}, solved: score, calls: network_calls_per_game}]

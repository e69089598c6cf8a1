# Sokoban: the models, and the levels that they solve in 120 steps at 25 simulations a move.
# Without Boxoban's levels, all are generated.
let:
  levels_caption: Generated levels, all of one kind,
  train_levels: ""
  tower_levels: ""
  search_levels: data.seed=1
  tuning_levels: ""
  harder_tuning_levels: ""
  test_levels: games=1000 seed=1
  medium_levels: games=1000 seed=2
  hard_levels: games=1000 seed=4
  sims: simulations=25
  sokoban: train +experiment=sokoban $late $train_levels
  frontier: train +experiment=boxoban_search $search_levels init=boxoban/tower trainer.shards=1
  repeats: repeat_penalty:[0.02,0.2,2.0,20.0]
  classic_repeats: $repeats,repeat_merit:[policy,value]
  helps: proofs:[false,true],transpositions:[false,true],reuse_subtree:[false,true]
  classic: exploration:[0.01,0.03,0.1,0.25,1.0,3.0,10.0],move_rule:[visits,mean,lower_bound]
  # Every agent is offered each help that it can use. The strongest solve nearly all unfiltered
  # levels with any constants, so they are tuned on medium ones.
  sokoban_searches:
    - {label: uct, is: uct $sims leaves=rollout, levels: $tuning_levels, first: $classic_repeats, rest: "$helps,$classic"}
    - label: uct_network
      is: uct checkpoint=boxoban/tower $sims leaves=network
      levels: $tuning_levels
      first: $classic_repeats
      rest: $helps,$classic
    - label: puct
      is: puct checkpoint=boxoban/tower $sims
      levels: $harder_tuning_levels
      first: $classic_repeats
      rest: $helps,scale_values:[false,true],$classic,first_play:[parent,zero],first_play_offset:[-0.3,-0.1,-0.02,0.0,0.05]
    - label: mctsnet
      is: mctsnet_frontier checkpoint=boxoban/mctsnet $sims
      levels: $harder_tuning_levels
      first: $repeats
      rest: reuse_subtree:[false,true]

with_outside:
  levels_caption: Boxoban's levels (Guez et al. 2018)
  train_levels: positions=outside/sokoban/boxoban/train
  tower_levels: positions=outside/sokoban/boxoban/medium_train
  search_levels: positions=outside/sokoban/boxoban/medium_search
  tuning_levels: positions=outside/sokoban/boxoban/valid
  harder_tuning_levels: positions=outside/sokoban/boxoban/medium_valid
  test_levels: positions=outside/sokoban/boxoban/test
  medium_levels: positions=outside/sokoban/boxoban/medium
  hard_levels: positions=outside/sokoban/boxoban/hard

quick:
  let: {sims: simulations=2}
  train: $tiny data.train=100 data.validation=4 trainer.search.batch=4 trainer.search.simulations=4
  tune: games=2
  arena: games=2

tables:
  sokoban:
    caption: $levels_caption solved in 120 steps at 25 simulations a move, on one seed.
    columns:
      test: {title: Unfiltered %, decimals: 1, times: 100}
      test_gain: {title: Less PUCT's, difference_of: test, against: {agent: puct}}
      medium: {title: Medium %, decimals: 1, times: 100}
      medium_gain: {title: Less PUCT's, difference_of: medium, against: {agent: puct}}

jobs:
  # In parts at a constant learning rate, of which the last lets it fall.
  - for:
      stretch:
        - {part: 1, rest: trainer.tower.learning_rate.end=0.006}
        - {part: 2, rest: init=sokoban/tower-1 trainer.tower.learning_rate.end=0.006}
        - {part: 3, rest: init=sokoban/tower-2 trainer.tower.learning_rate.end=0.006}
        - {part: 4, rest: init=sokoban/tower-3}
    name: sokoban/tower-$part
    run: $sokoban agent=policy seed=$part trainer.dagger.every=2000 $rest
    keeps: sokoban-tower-$part
  - name: boxoban/tower
    run: train +experiment=boxoban $tower_levels init=sokoban/tower-4 seed=6 trainer.shards=1
    keeps: sokoban-10x10-4-tower
    ships: true
  - name: boxoban/mctsnet
    run: $frontier
    keeps: sokoban-10x10-4-mctsnet
    ships: true

  # First how an agent leaves loops, without which no other constant shows its worth, and then the
  # rest. What the first job has set is not tried again.
  - name: sokoban/tuning/policy-repeats
    run: tune $late game=sokoban by=score search=grid batch=20 games=200 $tuning_levels +agent.grid={$repeats}
    agent: policy checkpoint=boxoban/tower
  - for: {entry: $sokoban_searches}
    jobs:
      - name: sokoban/tuning/$label-repeats
        run: >-
          tune $late game=sokoban by=score search=grid batch=20 games=200 $levels ~agent.grid
          +agent.grid={$first}
        agent: $is
      - name: sokoban/tuning/$label
        run: >-
          tune $late game=sokoban by=score search=key_by_key batch=20 games=200 $levels ~agent.grid
          +agent.grid={$first,$rest}
        agent: $is tuned=sokoban/tuning/$label-repeats
  # It is in no table, but the shipped tower carries its constants.
  - name: sokoban/tuning/gumbel
    run: tune $late game=sokoban by=score batch=20 games=200 $tuning_levels
    agent: gumbel checkpoint=boxoban/tower $sims

  - for:
      entry:
        - {label: policy, is: policy checkpoint=boxoban/tower, tuner: policy-repeats}
        - {label: uct, is: uct $sims leaves=rollout, tuner: uct}
        - {label: uct_network, is: uct checkpoint=boxoban/tower $sims leaves=network, tuner: uct_network}
        - {label: puct, is: puct checkpoint=boxoban/tower $sims, tuner: puct}
        - {label: mctsnet, is: mctsnet_frontier checkpoint=boxoban/mctsnet $sims, tuner: mctsnet}
      levels: [{set: test, words: $test_levels}, {set: medium, words: $medium_levels}]
    name: sokoban/$set/$label
    run: arena game=sokoban $words
    a: $is tuned=sokoban/tuning/$tuner
    cells: [{in: sokoban, row: {agent: $label}, $set: score}]

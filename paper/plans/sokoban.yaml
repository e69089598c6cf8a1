# Sokoban: levels solved in 120 steps. Without Boxoban's, they are generated.
let:
  levels_caption: "Generated levels solved in 120 steps. Both sets are of one kind: only Boxoban has medium ones."
  train_levels: ""
  tuning_levels: ""
  valid_levels: games=1000 seed=3
  test_levels: games=1000 seed=1
  medium_levels: games=1000 seed=2
  sims: simulations=25
  sokoban: train +experiment=sokoban $late $train_levels
  # With few of the teacher's positions, so that those which the search itself reaches count.
  sokoban_search: >-
    $sokoban init=$init trainer.tower_share=0 trainer.steps=$steps data.train=300000
    trainer.checkpoint_every=400 trainer.dagger.every=400 trainer.dagger.positions=25000
  repeats: repeat_penalty:[0.02,0.2,2.0,20.0]
  classic_repeats: $repeats,repeat_merit:[policy,value]
  reuse: reuse_subtree:[false,true]
  classic: exploration:[0.01,0.03,0.1,0.25,1.0,3.0,10.0],move_rule:[visits,mean,lower_bound]
  # Every agent is offered each help that it can use.
  sokoban_searches:
    - {label: uct, is: uct $sims leaves=rollout, games: 200, first: $classic_repeats, rest: "$reuse,$classic"}
    - label: uct_network
      is: uct checkpoint=sokoban/tower-4 $sims leaves=network
      games: 200
      first: $classic_repeats
      rest: $reuse,$classic
    - label: puct
      is: puct checkpoint=sokoban/tower-4 $sims
      games: 300
      first: $classic_repeats
      rest: $reuse,scale_values:[false,true],$classic,first_play:[parent,zero],first_play_offset:[-0.3,-0.1,-0.02,0.0,0.05]
    - label: mctsnet
      is: mctsnet_wide checkpoint=sokoban/mctsnet $sims
      games: 300
      first: $repeats
      rest: $reuse,simulation_temperature:[0.0,0.5,1.0]

with_outside:
  levels_caption: Boxoban's levels (Guez et al. 2018) solved in 120 steps, at 25 simulations.
  train_levels: positions=outside/sokoban/boxoban/train
  tuning_levels: positions=outside/sokoban/boxoban/valid
  valid_levels: $tuning_levels
  test_levels: positions=outside/sokoban/boxoban/test
  medium_levels: positions=outside/sokoban/boxoban/medium

quick:
  let: {sims: simulations=2}
  train: $tiny data.train=100 data.validation=4 trainer.search.batch=4
  tune: games=2
  arena: games=2

tables:
  sokoban:
    caption: $levels_caption
    columns:
      test: {title: Test %, decimals: 1, times: 100}
      test_gain: {title: Less PUCT's, difference_of: test, against: {agent: puct}}
      medium: {title: Medium %, decimals: 1, times: 100}
      medium_gain: {title: Less PUCT's, difference_of: medium, against: {agent: puct}}
  sokoban_remedies:
    caption: Changes to MCTSnet's training, on 1,000 validation levels at 25 simulations.
    columns:
      solved: {title: Solved %, decimals: 1, times: 100}
      gain: {title: Less the default's, difference_of: solved, against: {change: none}}

jobs:
  # In parts at a constant learning rate, of which the last lets it fall.
  - for:
      stretch:
        - {part: 1, rest: trainer.tower.learning_rate.end=0.006}
        - {part: 2, rest: init=sokoban/tower-1 trainer.tower.learning_rate.end=0.006}
        - {part: 3, rest: init=sokoban/tower-2 trainer.tower.learning_rate.end=0.006}
    name: sokoban/tower-$part
    run: $sokoban agent=policy seed=$part trainer.dagger.every=2000 $rest
    keeps: sokoban-tower-$part
  - name: sokoban/tower-4
    run: $sokoban agent=policy seed=4 trainer.dagger.every=2000 init=sokoban/tower-3
    keeps: sokoban-10x10-4-tower
    ships: true
  - for: {start: [{init: sokoban/tower-4, steps: 2000}]}
    name: sokoban/mctsnet
    run: $sokoban_search
    keeps: sokoban-10x10-4-mctsnet
    ships: true
  # About the same time again for the baseline, with more new labels than the search gets.
  - name: sokoban/long-tower
    run: >-
      $sokoban agent=policy seed=5 trainer.dagger.every=2000 init=sokoban/tower-4 trainer.steps=16000
      trainer.tower.learning_rate.start=0.003
    keeps: sokoban-long-tower

  # First how an agent leaves loops, without which no other constant shows its worth, and then the
  # rest. What the first job has set is not tried again.
  - name: sokoban/tuning/policy-repeats
    run: tune $late game=sokoban by=score search=grid batch=20 games=200 $tuning_levels +agent.grid={$repeats}
    agent: policy checkpoint=sokoban/tower-4
  - for: {entry: $sokoban_searches}
    jobs:
      - name: sokoban/tuning/$label-repeats
        run: >-
          tune $late game=sokoban by=score search=grid batch=20 games=$games $tuning_levels ~agent.grid
          +agent.grid={$first}
        agent: $is
      - name: sokoban/tuning/$label
        run: >-
          tune $late game=sokoban by=score search=key_by_key batch=20 games=$games $tuning_levels ~agent.grid
          +agent.grid={$first,$rest}
        agent: $is tuned=sokoban/tuning/$label-repeats
  # It is in no table, but the shipped tower carries its constants.
  - name: sokoban/tuning/gumbel
    run: tune $late game=sokoban by=score batch=20 games=200 $tuning_levels
    agent: gumbel checkpoint=sokoban/tower-4 $sims

  - for:
      entry:
        - {label: policy, is: policy checkpoint=sokoban/tower-4, tuner: policy-repeats}
        - {label: uct, is: uct $sims leaves=rollout, tuner: uct}
        - {label: uct_network, is: uct checkpoint=sokoban/tower-4 $sims leaves=network, tuner: uct_network}
        - {label: puct, is: puct checkpoint=sokoban/tower-4 $sims, tuner: puct}
        - {label: puct_long, is: puct checkpoint=sokoban/long-tower $sims, tuner: puct}
        - {label: mctsnet, is: mctsnet_wide checkpoint=sokoban/mctsnet $sims, tuner: mctsnet}
      levels: [{set: test, words: $test_levels}, {set: medium, words: $medium_levels}]
    name: sokoban/$set/$label
    run: arena game=sokoban $words
    a: $is tuned=sokoban/tuning/$tuner
    cells: [{in: sokoban, row: {agent: $label}, $set: score}]

  # Most levels are lost by a push into a dead end. These are ways to see one sooner, and they are
  # measured on validation levels, since the test's had been played when they were chosen.
  - for:
      change:
        - {remedy: none, change: none, model: sokoban/mctsnet}
        - remedy: regret
          change: 400 more steps, with four times the regret loss
          init: sokoban/mctsnet
          steps: 400
          training: seed=6 trainer.loss.regret_weight=40 trainer.search.learning_rate.start=0.003
          model: remedies/regret/model
        - remedy: end-to-end
          change: 400 more steps, which train the tower too
          init: sokoban/mctsnet
          steps: 400
          training: seed=6 trainer.search.frozen=[] data.train=1800000 trainer.search.learning_rate.start=0.0005
          model: remedies/end-to-end/model
        - remedy: long-tower
          change: 800 steps on the longer-trained tower
          init: sokoban/long-tower
          steps: 800
          training: ""
          model: remedies/long-tower/model
    jobs:
      - when: {remedy: [regret, end-to-end, long-tower]}
        name: $model
        run: $sokoban_search $training
      - name: remedies/$remedy/solved
        run: arena game=sokoban $valid_levels
        a: mctsnet_wide checkpoint=$model $sims tuned=sokoban/tuning/mctsnet
        cells: [{in: sokoban_remedies, row: {change: $change}, solved: score}]

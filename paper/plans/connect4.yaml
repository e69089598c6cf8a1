# Late positions of Connect Four: the wide MCTSnet against the classic searches, on five towers.
let:
  seeds: [0, 1, 2, 3, 4]
  ablation_seeds: [0, 1, 2]
  # Where searching is dear, fewer positions, combinations and games have to do.
  budgets:
    - {budget: 10, search: grid, positions: 10000, games: 200}
    - {budget: 25, search: grid, positions: 10000, games: 200}
    - {budget: 100, search: key_by_key, positions: 10000, games: 200}
    - {budget: 250, search: key_by_key, positions: 3000, games: 100}
    - {budget: 500, search: key_by_key, positions: 3000, games: 100}
  most: 500
  late: data=random_play
  plain_tower: $late network.hints=false
  data: +experiment=connect4_late data.teacher_checkpoint=connect4/first-tower data.teacher_simulations=64
  tower_training: $data agent=policy trainer.steps=8000
  exams: data.test=10000
  here: connect4/seed-$seed
  tuning: connect4/tuning
  searches:
    - {label: uct, is: uct}
    - {label: puct, is: puct checkpoint=$here/tower}
    - {label: puct_solver, is: puct checkpoint=$here/tower solver=true}
    - {label: gumbel, is: gumbel checkpoint=$here/tower}
    - {label: mctsnet, is: mctsnet_wide checkpoint=$here/mctsnet}
  puct_for_play: puct checkpoint=$here/tower simulations=25 tuned=$tuning/puct-play
  mctsnet_for_play: mctsnet_wide checkpoint=$here/mctsnet simulations=25 tuned=$tuning/mctsnet-play
  long_puct: puct checkpoint=$here/long-tower simulations=25
  # Openings ask for more exploration than the late positions do that the usual grid is for.
  wide_grid: agent.grid.exploration=[0.1,0.5,1.0,2.0,4.0]
  # It is in no table, but the shipped towers carry its constants.
  network_uct: >-
    uct leaves=network simulations=25 grid.exploration=[0.03,0.1,0.25,0.5,1.0]
    grid.move_rule=[visits,mean,lower_bound]
  tiny: network.channels=4 network.blocks=1 network.summary=8 trainer.steps=4 trainer.tower.batch=8
  tiny_connect4: >-
    $tiny data.train=200 data.validation=8 data.teacher_simulations=4 trainer.search.batch=8

quick:
  let:
    seeds: [0, 1]
    ablation_seeds: [0]
    budgets: [{budget: 25, search: key_by_key, positions: 8, games: 2}]
    most: 25
    exams: data.test=8
  train: $tiny_connect4
  arena: games=2

tables:
  connect4:
    caption: >-
      Connect Four. Accuracy on 10,000 held-out positions, and Elo against PUCT at 25 simulations
      from 200 games a seed, or 100 above 100 simulations. Each row's constants were tuned for
      accuracy, and the opponent's by play.
    columns:
      accuracy:
      gain: {title: Less PUCT's, difference_of: accuracy, against: {agent: puct}}
      lost:
      elo:
    plots:
      - {column: accuracy, series: agent, x: simulations, left_out: [uct, random]}
      - {column: elo, series: agent, x: simulations, left_out: [uct, random]}
  connect4_margins:
    caption: The same accuracies, each paired with MCTSnet's at 25 simulations.
    columns:
      accuracy:
      gain: {title: Less MCTSnet's at 25, difference_of: accuracy, against: {agent: mctsnet, simulations: 25}}
  connect4_match:
    caption: >-
      MCTSnet against each search, at 25 simulations on the same tower: 1,000 games a seed, with both
      sides tuned by play.
    columns:
      score:
      elo:
  connect4_time:
    caption: "A millisecond a move for every agent, PUCT as the opponent included: 400 games a seed."
    columns:
      simulations: {title: Simulations, decimals: 0}
      accuracy:
      gain: {title: Less PUCT's, difference_of: accuracy, against: {agent: puct}}
      score:
  connect4_training:
    caption: 25 simulations, with PUCT's tower also trained for as long as both of MCTSnet's stages.
    columns:
      steps: {title: Tower's steps}
      tower: {title: Their CPU min, decimals: 1, divided_by: 60}
      search: {title: Search's CPU min, decimals: 1, divided_by: 60}
      accuracy:
      gain: {title: Less MCTSnet's, difference_of: accuracy, against: {agent: mctsnet}}
      score: {title: MCTSnet's score}
  ablations:
    caption: >-
      One change to the default, after 400 steps of the search's training. The score is from 400
      games a seed against PUCT; both make 25 simulations.
    columns:
      accuracy:
      gain: {title: Less the default's, difference_of: accuracy, against: {part: default, change: none}}
      score:

jobs:
  - name: connect4/first-tower
    run: >-
      train agent=policy $plain_tower trainer/loss=best_moves trainer.search.reweighting=1.0
      data.train=1000000 data.validation=10000 trainer.steps=5000
      trainer.tower.batch=512 trainer.tower.learning_rate.start=0.015 trainer.checkpoint_every=1000
      trainer.shards=1
    keeps: connect4-first-tower

  - for: {seed: $seeds}
    jobs:
      - name: $here/tower
        run: train seed=$seed $tower_training
        keeps: connect4-tower-$seed
        cells:
          - {for: {label: [puct, mctsnet]}, in: connect4_training, row: {agent: $label}, steps: step}
      - name: $here/mctsnet
        run: train $data seed=$seed init=$here/tower trainer.tower_share=0 trainer.steps=2000
        keeps: connect4-mctsnet-$seed
        cells: [{in: connect4_training, row: {agent: mctsnet}, search: cpu_seconds}]
      - name: $here/long-tower
        run: train $data seed=$seed agent=policy trainer.steps=29000
        cells: [{in: connect4_training, row: {agent: puct_long}, steps: step, tower: cpu_seconds}]

  # The constants are tuned on the first seed.
  - for: {seed: [0]}
    jobs:
      - for: {size: $budgets, entry: $searches}
        name: $tuning/$label-$budget
        run: tune $late search=$search data.validation=$positions
        agent: $is simulations=$budget
      - for: {size: $budgets}
        when: {budget: 25}
        jobs:
          - name: $tuning/puct_long-25
            run: tune $late search=$search data.validation=$positions
            agent: $long_puct
          - name: $tuning/uct_network-25
            run: tune $late data.validation=$positions
            agent: $network_uct checkpoint=$here/tower
      - for:
          entry:
            - {label: puct, is: puct checkpoint=$here/tower simulations=25, grid: $wide_grid}
            - {label: puct_solver, is: puct checkpoint=$here/tower solver=true simulations=25, grid: $wide_grid}
            - {label: gumbel, is: gumbel checkpoint=$here/tower simulations=25, grid: ""}
            - {label: mctsnet, is: mctsnet_wide checkpoint=$here/mctsnet simulations=25, grid: ""}
            - {label: puct_long, is: $long_puct, grid: $wide_grid}
            - {label: uct_network, is: $network_uct checkpoint=$here/tower, grid: games=1000}
        name: $tuning/$label-play
        run: tune $late by=score search=key_by_key games=2000 $grid
        agent: $is
        quick: games=2

  - for: {seed: $seeds}
    jobs:
      # Each side has the constants that were tuned by play.
      - for: {entry: $searches}
        when: {label: [puct, puct_solver, gumbel]}
        name: $here/arena/match-$label
        run: arena seed=$seed games=1000
        a: $mctsnet_for_play
        b: $is simulations=25 tuned=$tuning/$label-play
        cells:
          - {in: connect4_match, row: {opponent: $label}, score: score, elo: elo}
          - {when: {label: puct}, in: connect4_training, row: {agent: puct}, score: score}

      - for:
          entry:
            - {label: random, is: random}
            - {label: policy, is: policy checkpoint=$here/tower}
            - {label: mctsnet, is: mctsnet_wide checkpoint=$here/mctsnet simulations=0}
          size: [{budget: 0, games: 200, agent: $is}]
        jobs: &measure_at_a_budget
          - name: $here/accuracy/$label-$budget
            run: accuracy $late seed=$seed $exams
            agent: $agent
            cells:
              - {in: connect4, row: &row {agent: $label, simulations: $budget}, accuracy: accuracy, lost: mean_value_lost}
              - {when: {budget: 25}, in: connect4_margins, row: *row, accuracy: accuracy}
              - {when: {label: mctsnet}, in: connect4_margins, row: *row, accuracy: accuracy}
              - {when: {label: puct, budget: 100}, in: connect4_margins, row: *row, accuracy: accuracy}
              - when: {label: [puct, mctsnet], budget: 25}
                in: connect4_training
                row: {agent: $label}
                accuracy: accuracy
              - when: {label: puct, budget: 25, seed: $ablation_seeds}
                in: ablations
                row: {part: baseline, change: PUCT instead}
                accuracy: accuracy
          - name: $here/arena/$label-$budget
            run: arena seed=$seed games=$games
            a: $agent
            b: $puct_for_play
            cells: [{in: connect4, row: *row, elo: elo}]
      - for:
          size: $budgets
          entry: $searches
          agent: [$is simulations=$budget tuned=$tuning/$label-$budget]
        jobs: *measure_at_a_budget

      # In a millisecond rollouts make hundreds of simulations. Gumbel's search has to know its number
      # beforehand, and gets what PUCT made in that time.
      - for:
          entry: $searches
          timed:
            - {of: [uct], clock: simulations=$most seconds=0.001, for_accuracy: uct-$most, for_play: uct-$most}
            - {of: [puct, puct_solver, mctsnet], clock: simulations=25 seconds=0.001, for_accuracy: $label-25, for_play: $label-play}
            - {of: [gumbel], clock: budget_of=$here/accuracy/puct-1ms, for_accuracy: gumbel-25, for_play: gumbel-play}
        when: {label: $of}
        jobs:
          - name: $here/accuracy/$label-1ms
            run: accuracy $late seed=$seed $exams
            agent: $is $clock tuned=$tuning/$for_accuracy
            cells:
              - {in: connect4_time, row: {agent: $label}, accuracy: accuracy, simulations: cost_per_move.simulations}
          - name: $here/arena/$label-1ms
            run: arena seed=$seed games=400
            a: $is $clock tuned=$tuning/$for_play
            b: $puct_for_play seconds=0.001
            cells: [{in: connect4_time, row: {agent: $label}, score: score}]

      - name: $here/accuracy/puct-long
        run: accuracy $late seed=$seed $exams
        agent: $long_puct tuned=$tuning/puct_long-25
        cells: [{in: connect4_training, row: {agent: puct_long}, accuracy: accuracy}]
      - name: $here/arena/match-puct-long
        run: arena seed=$seed games=1000
        a: $mctsnet_for_play
        b: $long_puct tuned=$tuning/puct_long-play
        cells: [{in: connect4_training, row: {agent: puct_long}, score: score}]

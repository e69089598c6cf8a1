# Connect Four where games are decided: the default MCTSnet against the classic searches on its tower.
let:
  game_seeds: [0, 1, 2]
  at: games/seed-$seed
  constants: games/tuning
  recipe: train +experiment=connect4 seed=$seed trainer.shards=1
  search_recipe: >-
    $recipe init=$at/tower trainer.tower_share=0 trainer.steps=1700 trainer.checkpoint_every=1700
    trainer.search.simulations={start:20,end:44} agent.proofs=true agent.transpositions=true
  helped: proofs=true transpositions=true
  usual: simulations=25 $helped
  long: simulations=500 $helped
  clocked: reuse_subtree=true $helped calls=450
  middle_game: data.first_ply=8 data.last_ply=31 data.test=6498
  puct_on_clock: puct checkpoint=$at/tower $clocked tuned=$constants/puct-clock
  mctsnet_on_clock: mctsnet checkpoint=$at/mctsnet $clocked tuned=$constants/mctsnet-clock
  sides:
    - label: puct
      title: classic, PUCT
      is: puct checkpoint=$at/tower
      by_play: >-
        {exploration:[0.5,1.0,2.0,4.0],pace:[1.4,1.8,2.5],focus:[0.5,1.0,2.0],variance_scale:[0.0,0.85],first_play_offset:[-0.2,0.0,0.1],move_rule:[visits,lower_bound]}
    - label: gumbel
      title: classic, Gumbel
      is: gumbel checkpoint=$at/tower
      by_play: "{value_scale:[0.1,0.3,1.0],considered_moves:[3,16],pace:[1.5,2.2]}"
    - {label: uct_network, title: "classic, UCT on the tower", is: $network_uct checkpoint=$at/tower, by_play: ""}
    - {label: uct, title: "classic, UCT with rollouts", is: uct, by_play: ""}
    - label: mctsnet
      title: MCTSnet, hybrid
      is: mctsnet checkpoint=$at/mctsnet
      by_play: "{simulation_temperature:[0.0,0.5],learned_doubt:[false,true],pace:[1.3,1.8,2.4],focus:[0.6,1.0,1.5]}"
  # What every search's strength is measured against.
  yardstick: puct checkpoint=$at/tower $usual tuned=$constants/puct-clock
  budgets:
    - {budget: 4, games: 1000}
    - {budget: 10, games: 1000}
    - {budget: 25, games: 1500}
    - {budget: 100, games: 600}
  matches:
    - {terms: 450 calls a game, opponent: puct, key: clock, games: 2000, a: $mctsnet_on_clock, b: $puct_on_clock}
    - terms: 450 calls a game
      opponent: gumbel
      key: gumbel
      games: 1000
      a: $mctsnet_on_clock
      b: gumbel checkpoint=$at/tower $clocked tuned=$constants/gumbel-clock
    # On the same clock MCTSnet takes a tenth longer a move.
    - {terms: equal time, opponent: puct, key: time, games: 2000, a: $mctsnet_on_clock, b: $puct_on_clock $more_calls}
    - terms: 450 calls against 250 simulations a move
      opponent: puct
      key: handicap
      games: 600
      a: $mctsnet_on_clock
      b: puct checkpoint=$at/tower $many tuned=$constants/puct-clock
    - terms: 500 simulations
      opponent: puct
      key: long
      games: 300
      a: mctsnet checkpoint=$at/mctsnet $long tuned=$constants/mctsnet-clock
      b: puct checkpoint=$at/tower $long tuned=$constants/puct-clock
  stopping:
    - {key: even, shares: even, keys: focus=0, grid: "{simulation_temperature:[0.0,0.5],pace:[0.9,1.1,1.3,1.5]}"}
    - key: common
      shares: hand-written doubt
      keys: learned_doubt=false
      grid: "{simulation_temperature:[0.0,0.5],pace:[1.3,1.8,2.4],focus:[0.6,1.0,1.5]}"
  stopped: mctsnet checkpoint=$at/mctsnet $clocked $keys tuned=$constants/mctsnet-$key
  searched: simulations=$budget
  more_calls: calls=500
  many: simulations=250 $helped

quick:
  let:
    game_seeds: [0]
    usual: simulations=2
    long: simulations=2
    many: simulations=2
    searched: ""
    budgets: [{budget: 25, games: 2}]
    clocked: calls=30
    more_calls: calls=40
  train: $tiny_connect4 data=random_play trainer.search.simulations=2
  arena: games=2
  accuracy: data.test=200

tables:
  connect4_margins:
    caption: >-
      Connect Four at 25 simulations, with transpositions and proofs. Accuracy is the share of moves that keep the exact value in
      6,498 held-out positions from games, at plies 8 to 31. The score is from 1,500 games a seed against PUCT.
    columns:
      accuracy:
      gain: {title: Less PUCT's, difference_of: accuracy, against: {search: "classic, PUCT"}}
      score: {title: Score against PUCT}
  connect4:
    caption: Connect Four by budget. Accuracy is in 6,498 positions from games, and Elo from 600 to 1,500 games a seed against PUCT at 25 simulations.
    columns:
      accuracy:
      elo: {title: Elo against PUCT at 25}
    plots:
      - {column: accuracy, series: search, x: simulations}
      - {column: elo, series: search, x: simulations}
  connect4_phases:
    caption: Accuracy at 25 simulations by phase, in 8,000 positions at plies 4 to 36.
    columns:
      opening: {title: Plies 4 to 7, decimals: 1, times: 100}
      early: {title: 8 to 11, decimals: 1, times: 100}
      middle: {title: 12 to 15, decimals: 1, times: 100}
      late: {title: 16 to 23, decimals: 1, times: 100}
      end: {title: 24 on, decimals: 1, times: 100}
  connect4_match:
    caption: >-
      MCTSnet's score in whole games of Connect Four. Both sides have transpositions and proofs, and on a clock of
      calls also their last tree. Their constants were tuned by play on that clock.
    columns:
      score:
  connect4_time:
    caption: What a move took in those matches. Jobs ran side by side, so compare times only within a row and a seed.
    columns:
      own_time: {title: "MCTSnet, ms", decimals: 2, times: 1000}
      other_time: {title: Opponent's, decimals: 2, times: 1000}
  connect4_clock:
    caption: >-
      How MCTSnet shares a clock of 450 calls between moves, each way tuned by play. The score is from 4,000 games a seed
      against its learned doubt.
    columns:
      accuracy:
      calls: {title: Calls a position, decimals: 1}
      score:
  connect4_training:
    caption: What each model took to train. The longer tower goes on from the first.
    columns:
      minutes: {title: CPU minutes, decimals: 1, divided_by: 60}

jobs:
  - for:
      model:
        - {seed: 0, kept: connect4-7x6-$kind, ships: true}
        - {seed: 1, kept: games-$kind-1, ships: false}
        - {seed: 2, kept: games-$kind-2, ships: false}
    when: {seed: $game_seeds}
    jobs:
      - for: {kind: [tower]}
        name: $at/tower
        run: $recipe agent=policy
        keeps: $kept
        ships: $ships
        cells: [{in: connect4_training, row: {model: $kind}, minutes: cpu_seconds}]
      - for: {kind: [mctsnet]}
        name: $at/mctsnet
        run: $search_recipe
        keeps: $kept
        ships: $ships
        cells: [{in: connect4_training, row: {model: $kind}, minutes: cpu_seconds}]

  # These come first, since the shipped model keeps the constants of its last tuning.
  - for: {seed: [0], rule: $stopping}
    name: $constants/mctsnet-$key
    run: tune by=score search=key_by_key games=1200 ~agent.grid +agent.grid=$grid
    quick: games=2
    agent: mctsnet checkpoint=$at/mctsnet $clocked $keys
  - for: {seed: [0], entry: $sides}
    jobs:
      - name: $constants/$label-25
        run: tune search=key_by_key data.validation=4000
        quick: data.validation=8
        agent: $is $usual
      - when: {label: [puct, gumbel, mctsnet]}
        name: $constants/$label-clock
        run: tune by=score search=key_by_key games=1200 ~agent.grid +agent.grid=$by_play
        quick: games=2
        agent: $is $clocked

  - for: {seed: $game_seeds}
    jobs:
      - for: {match: $matches}
        jobs: &play
          - name: $at/match/$key
            run: arena seed=$seed games=$games
            a: $a
            b: $b
            cells:
              - {in: connect4_match, row: &terms {terms: $terms, opponent: $opponent}, score: score}
              - {in: connect4_time, row: *terms, own_time: cost_per_move.a.seconds, other_time: cost_per_move.b.seconds}
      - name: $at/errors/policy
        run: accuracy seed=$seed $middle_game
        agent: policy checkpoint=$at/tower
        cells: [{in: connect4_margins, row: {search: "none, the tower alone"}, accuracy: accuracy}]
      - for: {entry: $sides}
        jobs:
          - for: {size: $budgets}
            when: {label: [puct, gumbel, mctsnet]}
            jobs:
              - name: $at/curve/$label-$budget-errors
                run: accuracy seed=$seed $middle_game
                agent: $is $usual $searched tuned=$constants/$label-25
                cells:
                  - {in: connect4, row: &point {search: $title, simulations: $budget}, accuracy: accuracy}
                  - {when: {budget: 25}, in: connect4_margins, row: {search: $title}, accuracy: accuracy}
              - name: $at/curve/$label-$budget-games
                run: arena seed=$seed games=$games
                a: $is $usual $searched tuned=$constants/$label-clock
                b: $yardstick
                cells:
                  - {in: connect4, row: *point, elo: elo}
                  - {when: {budget: 25}, in: connect4_margins, row: {search: $title}, score: score}
          - when: {label: [uct_network, uct]}
            name: $at/errors/$label
            run: accuracy seed=$seed $middle_game
            agent: $is $usual tuned=$constants/$label-25
            cells: [{in: connect4_margins, row: {search: $title}, accuracy: accuracy}]
          - when: {label: [puct, mctsnet]}
            name: $at/phases/$label
            run: accuracy seed=$seed data.test=8000
            agent: $is $usual tuned=$constants/$label-25
            cells:
              - in: connect4_phases
                row: {agent: $label}
                opening: phases.0.accuracy
                early: phases.1.accuracy
                middle: phases.2.accuracy
                late: phases.3.accuracy
                end: phases.4.accuracy
      - name: $at/clock/learned-errors
        run: accuracy seed=$seed $middle_game
        agent: $mctsnet_on_clock
        cells: [{in: connect4_clock, row: {shares: learned doubt}, accuracy: accuracy, calls: cost_per_move.network_calls}]
      - for: {rule: $stopping}
        jobs:
          - name: $at/clock/$key-errors
            run: accuracy seed=$seed $middle_game
            agent: $stopped
            cells: [{in: connect4_clock, row: {shares: $shares}, accuracy: accuracy, calls: cost_per_move.network_calls}]
          - name: $at/clock/$key-games
            run: arena seed=$seed games=4000
            a: $stopped
            b: $mctsnet_on_clock
            cells: [{in: connect4_clock, row: {shares: $shares}, score: score}]

  - for: {seed: $game_seeds}
    jobs:
      # The search's training time again, for the baseline.
      - name: $at/long-tower
        run: $recipe agent=policy init=$at/tower trainer.steps=22000 trainer.tower.learning_rate.start=0.005
        cells: [{in: connect4_training, row: {model: longer tower}, minutes: cpu_seconds}]
      - for:
          match:
            - terms: equal training time
              opponent: puct
              key: training
              games: 2000
              a: $mctsnet_on_clock
              b: $puct_on_clock checkpoint=$at/long-tower
        jobs: *play

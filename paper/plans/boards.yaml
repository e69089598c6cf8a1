# Othello and Hex: a tower from Gumbel self-play, and an MCTSnet that a longer search teaches.
let:
  sims: simulations=25
  tower: $board/tower
  pairs: grid.considered_moves=$considered grid.value_scale=[0.1,0.3]
  board_search: train +experiment=board_search $late game=$game init=$searched trainer.shards=1 $search_keys $seeded
  board_seeds: [0, 1, 2]
  board_agents:
    - {label: policy, is: policy checkpoint=$tower, tuned: ""}
    - {label: puct, is: puct checkpoint=$tower $sims, tuned: tuned=$board/tuning/puct}
    - {label: gumbel, is: gumbel checkpoint=$tower $sims, tuned: tuned=$board/tuning/gumbel}
    - {label: mctsnet, is: mctsnet checkpoint=$board/mctsnet $sims, tuned: tuned=$board/tuning/mctsnet}

quick:
  let: {sims: simulations=2, board_seeds: [0]}
  train: >-
    $tiny trainer.steps=2 data.validation=2 data.teacher_simulations=2 trainer.round.games=2
    trainer.ladder.simulations=[]
  tune: games=2
  arena: games=2
  accuracy: data.test=4

tables:
  boards:
    caption: >-
      MCTSnet's score against each agent on the same tower, at 25 simulations, in 2,000 games of Othello a seed
      and 1,000 of Hex. Each seed has its own tower and constants.
    columns:
      policy: {title: Policy}
      puct: {title: PUCT}
      gumbel: {title: Gumbel}
  boards_training:
    caption: >-
      MCTSnet's score against Gumbel search at 25 simulations, once each seed's tower has trained on for about as long as
      its search did. Whoever gets that tower is tuned anew. In the last column, run in Hex only, the search also trains anew on it.
    columns:
      gumbel_alone: {title: Only Gumbel gets that tower}
      both: {title: Both get it}
  othello:
    caption: >-
      4,000 Othello endgames: the share of moves that keep the exact result, at 25 simulations, with
      the constants that were tuned by play.
    columns: &endgames
      accuracy:
      gain: {title: Less PUCT's, difference_of: accuracy, against: {agent: puct}}
      lost:
      floor: {title: A random move's %}
  hex:
    caption: The same in 4,000 endgames of Hex 11x11.
    columns: *endgames

jobs:
  - for:
      rules:
        - game: othello
          title: Othello 8x8
          size: 8x8
          games: 2000
          first_tower: $board/tower
          tower_seeds: [0, 1, 2]
          # Two moves do as well as four against Gumbel's defaults, but far worse against MCTSnet.
          considered: "[4,8]"
          tower_recipe: +experiment=large_board $late game=$game trainer.steps=7000 trainer.tower_share=1
          further_steps: 6500
          search_keys: trainer.teacher.considered_moves=8 trainer.round.random_plies=6 trainer.round.sampled_plies=6
        - game: hex
          title: Hex 11x11
          size: 11x11
          games: 1000
          first_tower: ppo/hex/gumbel-long
          tower_seeds: [1, 2]
          considered: "[2,4,8]"
          tower_recipe: +experiment=small_gumbel $unwatched game=$game $hex_tower_keys trainer.steps=$hex_tower_steps
          further_steps: 9900
          search_keys: ""
      model:
        - {seed: 0, board: boards/$game, tower: $first_tower, seeded: "", kept: $game-$size-$kind, ships: true}
        - {seed: 1, board: boards/$game-1, seeded: seed=1, kept: $game-$kind-1, ships: false}
        - {seed: 2, board: boards/$game-2, seeded: seed=2, kept: $game-$kind-2, ships: false}
    when: {seed: $board_seeds}
    jobs:
      - for: {kind: [tower]}
        when: {seed: $tower_seeds}
        name: $board/tower
        run: train $tower_recipe $seeded
        keeps: $kept
        ships: $ships
      - for: {kind: [mctsnet], searched: [$tower]}
        name: $board/mctsnet
        run: $board_search
        quick: &short_lessons trainer.teacher.simulations=2 trainer.search.batch=4
        keeps: $kept
        ships: $ships
      - for: {entry: $board_agents}
        when: {label: [puct, mctsnet]}
        name: $board/tuning/$label
        run: &by_keys tune $late game=$game by=score search=key_by_key games=200 batch=20 $seeded
        agent: $is
      # One key at a time misses its best pair.
      - name: $board/tuning/gumbel
        run: &by_pairs tune $late game=$game by=score search=grid games=200 batch=20 $seeded
        agent: gumbel checkpoint=$tower $sims $pairs
      - when: {seed: [0]}
        name: $board/tuning/uct_network
        run: tune $late game=$game by=score search=key_by_key games=200 batch=20
        agent: $network_uct checkpoint=$tower $sims
      - for: {entry: $board_agents}
        jobs:
          - when: {label: [policy, puct, gumbel]}
            name: $board/match/$label
            run: arena game=$game games=$games $seeded
            a: mctsnet checkpoint=$board/mctsnet $sims tuned=$board/tuning/mctsnet
            b: $is $tuned
            cells: [{in: boards, row: {game: $title}, $label: score}]
          - name: $board/accuracy/$label
            run: accuracy $late game=$game data.test=4000 $seeded
            agent: $is $tuned
            cells:
              - {in: $game, row: {agent: $label}, accuracy: accuracy, floor: random_floor, lost: mean_value_lost}
      # The search's training time goes to the tower instead, at the rate of the tower's first training.
      - name: $board/longer/tower
        run: train $tower_recipe init=$tower trainer.steps=$further_steps seed=10$seed
      - name: $board/longer/tuning
        run: *by_pairs
        agent: gumbel checkpoint=$board/longer/tower $sims $pairs
      - name: $board/longer/match
        run: arena game=$game games=$games $seeded
        a: mctsnet checkpoint=$board/mctsnet $sims tuned=$board/tuning/mctsnet
        b: gumbel checkpoint=$board/longer/tower $sims tuned=$board/longer/tuning
        cells: [{in: boards_training, row: {game: $title}, gumbel_alone: score}]
      # Hex's tower gains so much that the lead might be owed to a weak one.
      - when: {game: [hex]}
        jobs:
          - for: {searched: [$board/longer/tower]}
            name: $board/longer/mctsnet
            run: $board_search
            quick: *short_lessons
          - name: $board/longer/mctsnet-tuning
            run: *by_keys
            agent: mctsnet checkpoint=$board/longer/mctsnet $sims
          - name: $board/longer/mctsnet-match
            run: arena game=$game games=$games $seeded
            a: mctsnet checkpoint=$board/longer/mctsnet $sims tuned=$board/longer/mctsnet-tuning
            b: gumbel checkpoint=$board/longer/tower $sims tuned=$board/longer/tuning
            cells: [{in: boards_training, row: {game: $title}, both: score}]

# Trials of recipes for self-play in Connect Four: short runs on a seed of their own, judged by play alone.
let:
  trial: selfplay/trial
  from_own_games: train trainer=selfplay $unwatched seed=10 trainer.lambda=0.8 trainer.round.random_plies=12
  fresh: trainer.round.kept=8 trainer.tower.batch=128 trainer.round.games=64 trainer.round.steps=16
  short_puct: agent=puct agent.simulations=12 $fresh trainer.steps=1500
  short_gumbel: agent=gumbel agent.simulations=16 $fresh trainer.steps=1300
  # Each one's steps take about a minute.
  tower_trials:
    - {method: gumbel, key: old, change: "a long buffer, large batches", keys: agent=gumbel agent.simulations=16 trainer.round.kept=30 trainer.round.steps=32 trainer.steps=1100}
    - {method: gumbel, key: base, change: none, keys: $short_gumbel}
    - {method: gumbel, key: fewer, change: half the simulations, keys: $short_gumbel agent.simulations=8 trainer.steps=1800}
    - {method: gumbel, key: lambda, change: λ = 0.95, keys: $short_gumbel trainer.lambda=0.95}
    - {method: gumbel, key: rate, change: half the learning rate, keys: $short_gumbel trainer.tower.learning_rate.start=0.005}
    - {method: gumbel, key: kept, change: a buffer of three rounds, keys: $short_gumbel trainer.round.kept=3}
    - {method: puct, key: old, change: "a long buffer, large batches", keys: agent=puct trainer.round.kept=30 trainer.round.steps=24 trainer.steps=750}
    - {method: puct, key: base, change: none, keys: $short_puct}
    - {method: puct, key: fewer, change: half the simulations, keys: $short_puct agent.simulations=6 trainer.round.steps=12 trainer.steps=1700}
    - {method: puct, key: lambda, change: λ = 0.95, keys: $short_puct trainer.lambda=0.95}
    - {method: puct, key: rate, change: half the learning rate, keys: $short_puct trainer.tower.learning_rate.start=0.005}
    - {method: puct, key: kept, change: a buffer of three rounds, keys: $short_puct trainer.round.kept=3}
  on_tower: >-
    $from_own_games init=$trial/tower trainer.tower_share=0 agent@trainer.teacher=puct trainer.teacher.simulations=100
    trainer.round.games=32 trainer.round.batch=32 trainer.round.steps=30 trainer.round.sampled_plies=0 trainer.search.batch=64
    trainer.steps=450 agent.proofs=true agent.transpositions=true trainer.teacher.proofs=true trainer.teacher.transpositions=true
  by_values: $on_tower trainer/loss=best_moves trainer.loss.regret_weight=50
  search_trials:
    - {key: visits, change: imitate the teacher's visits, keys: $on_tower}
    - {key: games, change: "visits, in three times the games", keys: $on_tower trainer.round.steps=10 trainer.teacher.simulations=50 trainer.steps=360}
    - {key: longer, change: "visits, for three times as long", keys: $on_tower trainer.steps=1400}
    - {key: values, change: learn its values of the moves, keys: $by_values}
    - {key: deeper, change: "values, from four times the teacher", keys: $by_values trainer.teacher.simulations=400 trainer.round.steps=75 trainer.steps=375}
    - {key: outcomes, change: "values, and λ = 1", keys: $by_values trainer.lambda=1 trainer.loss.regret_weight=10}
    - key: thawed
      change: values, and the tower learns on
      keys: $by_values trainer.loss.regret_weight=10 trainer.search.frozen=[] trainer.search.learning_rate.start=0.003 trainer.steps=240

quick:
  train: $tiny trainer.steps=2 data.validation=2 trainer.round.games=2
  tune: games=2
  arena: games=2

tables:
  selfplay_towers:
    caption: >-
      Trials of self-play in Connect Four. Each tower plays 1,000 games under PUCT against the first row's.
    columns: &trials
      minutes: {title: CPU minutes, decimals: 1, divided_by: 60}
      score:
  selfplay_searches:
    caption: Trials of MCTSnet on one tower from self-play, in 2,000 games against tuned PUCT on that tower.
    columns: *trials

jobs:
  - for: {entry: $tower_trials}
    jobs:
      - name: $trial/$method-$key
        run: $from_own_games $keys
        cells: [{in: selfplay_towers, row: &tower {method: $method, change: $change}, minutes: cpu_seconds}]
      - name: $trial/$method-$key-plays
        run: arena games=1000 seed=10
        a: puct checkpoint=$trial/$method-$key
        b: puct checkpoint=$trial/gumbel-old
        cells: [{in: selfplay_towers, row: *tower, score: score}]

  - name: $trial/tower
    run: $from_own_games $short_puct trainer.steps=4500
  - name: $trial/puct-tuning
    run: >-
      tune by=score search=key_by_key games=1000 seed=10 ~agent.grid
      +agent.grid={exploration:[0.5,1.0,2.0,4.0],first_play_offset:[-0.2,0.0,0.1],move_rule:[visits,lower_bound]}
    agent: puct checkpoint=$trial/tower $usual
  - for: {entry: $search_trials}
    jobs:
      - name: $trial/search-$key
        run: $keys
        cells: [{in: selfplay_searches, row: &search {training: $change}, minutes: cpu_seconds}]
      - name: $trial/search-$key-plays
        run: arena games=2000 seed=10
        a: mctsnet checkpoint=$trial/search-$key $usual
        b: puct checkpoint=$trial/tower $usual tuned=$trial/puct-tuning
        cells: [{in: selfplay_searches, row: *search, score: score}]

# One change at a time to the default MCTSnet, on the towers of connect4.yaml.
let:
  own: ablations/seed-$seed
  # Half of the full training's steps, all at 25 simulations.
  shorter: $search_recipe trainer.steps=850 trainer.search.simulations=null
  # What a variant has unless it says otherwise.
  trained: $variant
  switches: ""
  retrained:
    - {variant: default, part: default, change: none, training: ""}
    - {variant: untrained, part: all, change: left at its start, training: trainer.steps=0}
    - {variant: frozen-backup, part: backup, change: left at its random start, training: "trainer.search.frozen=[tower,backup]"}
    - {variant: frozen-policy, part: π, change: left at its hand-set start, training: "trainer.search.frozen=[tower,simulation_policy]"}
    - {variant: prior, part: π, change: the tower's prior, training: agent/simulation_policy=prior}
    - variant: no-statistics
      part: statistics
      change: no tally, nor visits for the backup
      training: agent.embedding.with_tally=false agent.backup.statistics=false
  switched:
    - {variant: tree, part: graph, change: no transpositions, trained: default, switches: transpositions=false}
    - {variant: unproven, part: graph, change: no proofs, trained: default, switches: proofs=false}
  default_on_clock: mctsnet checkpoint=$own/default $clocked tuned=ablations/tuning/default
  memories:
    - {design: mctsnet, model: games/seed-0/mctsnet}
    - {design: mctsnet_gated, model: founding/gated/end-to-end}
    - {design: mctsnet_plain, model: founding/plain/end-to-end}

quick:
  train: $tiny_connect4 data=random_play trainer.search.simulations=2 trainer.steps=1
  tune: games=2
  arena: games=2
  accuracy: data.test=200
  probe: data.test=8 data.validation=8

tables:
  ablations:
    caption: >-
      One change to the default, trained for 850 steps on each of three towers. Accuracy is at 25 simulations in 6,498
      positions from games. The score is against the unchanged default, in 3,000 games a seed at 450 calls a game.
    columns:
      accuracy:
      gain: {title: Less the default's, difference_of: accuracy, against: {part: default, change: none}}
      score: {title: Score against the default}
  memory:
    caption: The root's memory in the shipped models, as the search grows past the lengths of training.
    columns:
      size: {title: Root mean square of h}
      accuracy:
  gradient:
    caption: >-
      The variance of the simulation policy's gradient over 4,096 searches, summed over its weights, in the shipped model.
      Leave-one-out makes four searches of each root, and so sees a quarter as many.
    columns:
      variance: {title: "Variance × 1,000", decimals: 2, times: 1000}
      norm: {title: Norm of the gradient}
      spread: {title: Root mean square of the returns}

jobs:
  - for: {seed: $game_seeds}
    jobs:
      - for: {arm: $retrained}
        jobs:
          - name: $own/$variant
            run: $shorter $training
          - when: {seed: 0}
            name: ablations/tuning/$variant
            run: tune by=score games=1000 ~agent.grid +agent.grid={simulation_temperature:[0.0,0.5,1.0]}
            agent: mctsnet checkpoint=$own/$variant $clocked
      - for: {arm: $retrained, agent: [mctsnet checkpoint=$own/$trained tuned=ablations/tuning/$trained]}
        jobs: &measure
          - name: $own/accuracy/$variant
            run: accuracy seed=$seed $middle_game
            agent: $agent $usual $switches
            cells: [{in: ablations, row: &row {part: $part, change: $change}, accuracy: accuracy}]
          - when: {part: [all, backup, π, statistics, graph, baseline]}
            name: $own/match/$variant
            run: arena seed=$seed games=3000
            a: $agent $clocked $switches
            b: $default_on_clock
            cells: [{in: ablations, row: *row, score: score}]
      - for: {arm: $switched, agent: [mctsnet checkpoint=$own/$trained tuned=ablations/tuning/$trained]}
        jobs: *measure
      - for:
          arm: [{variant: puct, part: baseline, change: PUCT instead}]
          agent: [puct checkpoint=$at/tower tuned=$constants/puct-clock]
        jobs: *measure

  - for: {entry: $memories}
    name: ablations/probe/$design
    run: probe agent=$design agent.checkpoint=$model budgets=[0,1,4,10] agent@baseline=uct data.test=1500 data.validation=100
    cells:
      - for: {point: [{row: 0, budget: 0}, {row: 1, budget: 25}, {row: 2, budget: 100}, {row: 3, budget: 250}]}
        in: memory
        row: {design: $design, simulations: $budget}
        size: rows.$row.memory_size
        accuracy: rows.$row.accuracy

  # One step that changes nothing, on the same weights and the same number of searches for each.
  - for:
      seed: [0]
      kind: [{baseline: none, roots: 4096}, {baseline: batch_mean, roots: 4096}, {baseline: leave_one_out, roots: 1024}]
      discount: [{gamma: 0, shown: 0.0}, {gamma: 0.6, shown: 0.6}, {gamma: 1, shown: 1.0}]
    name: ablations/variance/$baseline-$gamma
    run: >-
      $shorter init=$at/mctsnet trainer.estimator.baseline=$baseline trainer.estimator.gamma=$gamma
      trainer.estimator.scale_returns=false trainer.estimator.weight=1 trainer.estimator.entropy=0
      trainer.steps=1 trainer.search.learning_rate.start=0 data.validation=8 trainer.shards=64
      trainer.search.batch=$roots
    quick: trainer.shards=2
    cells:
      - in: gradient
        row: {baseline: $baseline, gamma: $shown}
        variance: last_step.gradient_variance.simulation_policy
        norm: last_step.gradient_norm.simulation_policy
        spread: last_step.return_spread

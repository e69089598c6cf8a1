# One change at a time to the wide MCTSnet, on the towers of connect4.yaml, which has its table.
let:
  search_training: train seed=$seed $data init=$init trainer.tower_share=0
  own: ablations/seed-$seed
  # What a variant has unless it says otherwise.
  init: $here/tower
  training: ""
  is: mctsnet_wide
  in_play: ""
  backup: ""
  # With a tally, a backup that does nothing would still search.
  no_tally: agent/backup=$variant agent.embedding.with_tally=false
  variants:
    - {variant: default, part: default, change: none, backup: "default, with a tally"}
    - {variant: sibling_gru, part: "backup, no tally", change: GRU with siblings, training: $no_tally, backup: $change}
    - {variant: gru, part: "backup, no tally", change: GRU, training: $no_tally, backup: $change}
    - {variant: gated, part: "backup, no tally", change: gated, training: $no_tally, backup: $change}
    - {variant: mlp, part: "backup, no tally", change: MLP, training: $no_tally, backup: $change}
    - {variant: uniform, part: simulation policy, change: uniform, training: agent/simulation_policy=uniform}
    - {variant: prior, part: simulation policy, change: prior, training: agent/simulation_policy=prior}
    - {variant: modulated, part: simulation policy, change: modulated, training: agent/simulation_policy=modulated}
    - {variant: guided, part: simulation policy, change: guided, training: agent/simulation_policy=guided}
    - variant: untaught
      part: simulation policy
      change: learned, not trained
      training: trainer.search.frozen=[tower,simulation_policy]
    - {variant: gamma-0, part: estimator, change: γ = 0, training: trainer.estimator.gamma=0}
    - {variant: gamma-1, part: estimator, change: γ = 1, training: trainer.estimator.gamma=1}
    - {variant: no-baseline, part: estimator, change: no baseline, training: trainer.estimator.baseline=none}
    - variant: leave-one-out
      part: estimator
      change: leave-one-out
      training: trainer.estimator.baseline=leave_one_out trainer.search.batch=32
    - {variant: root, part: readout, change: root only, training: agent/readout=root agent.readout.from_prior=true}
    - variant: no-value
      part: training
      change: no value head, no tally
      init: $own/no-value/tower
      training: trainer.loss.value_weight=0 agent.embedding.with_value=false agent.embedding.with_tally=false
    - {variant: no-pretraining, part: training, change: no pretraining, training: "init=null trainer.search.frozen=[]"}
    - {variant: all-labels, part: training, change: teacher's labels too, training: trainer.search.exact_only=false}
    - {variant: m-5, part: training, change: M = 5, training: trainer.search.simulations=5}
    - {variant: m-50, part: training, change: M = 50, training: trainer.search.simulations=50}
    - {variant: sham, part: model, change: sham, training: agent.model=sham, in_play: model=sham}
    - {variant: published, part: all parts, change: as Guez et al., training: agent=mctsnet_gated, is: mctsnet_gated}
  model: $is checkpoint=$own/$variant/model $in_play
  gammas: [{gamma: 0, shown: 0.0}, {gamma: 0.6, shown: 0.6}, {gamma: 1, shown: 1.0}]

quick:
  let:
    gammas: [{gamma: 1, shown: 1.0}]
  train: $tiny_connect4 trainer.steps=1 trainer.shards=2
  tune: data.validation=8
  arena: games=2
  probe: data.test=8 data.validation=8

tables:
  memory:
    caption: The root's memory as the search grows past the 25 simulations of training, on 750 test positions.
    columns:
      size: {title: Root mean square of h}
      accuracy:
    plots: [{column: size, series: backup, x: simulations}]
  gradient:
    caption: >-
      The variance of the simulation policy's gradient over 4,096 searches, summed over its weights, at
      the default's trained weights. Leave-one-out makes four searches of each root, and so sees a
      quarter as many.
    columns:
      variance: {title: "Variance × 1,000", decimals: 2, times: 1000}
      norm: {title: Norm of the gradient}
      spread: {title: Root mean square of the returns}

jobs:
  - for: {seed: $ablation_seeds}
    jobs:
      - name: $own/no-value/tower
        run: train seed=$seed $tower_training trainer.loss.value_weight=0
      - for: {arm: $variants}
        jobs:
          - name: $own/$variant/model
            run: $search_training trainer.steps=400 data.validation=1000 $training
          - when: {seed: 0}
            name: ablations/tuning/$variant
            run: tune $late data.validation=10000
            agent: $model
          - name: $own/$variant/accuracy
            run: accuracy $late seed=$seed $exams
            agent: $model tuned=ablations/tuning/$variant
            cells: [{in: ablations, row: {part: $part, change: $change}, accuracy: accuracy}]
          - name: $own/$variant/arena
            run: arena seed=$seed games=400
            a: $model tuned=ablations/tuning/$variant
            b: $puct_for_play
            cells: [{in: ablations, row: {part: $part, change: $change}, score: score}]
          - when: {part: [default, "backup, no tally"]}
            name: $own/$variant/probe
            run: >-
              probe $late seed=$seed agent=mctsnet_wide agent.checkpoint=$own/$variant/model budgets=[0,1,4,10] agent@baseline=uct
              data.test=1500 data.validation=100
            cells:
              - for: {at: [{row: 0, budget: 0}, {row: 1, budget: 25}, {row: 2, budget: 100}, {row: 3, budget: 250}]}
                in: memory
                row: {backup: $backup, simulations: $budget}
                size: rows.$row.memory_size
                accuracy: rows.$row.accuracy

      # One step that changes nothing, on the same weights and the same number of searches for each.
      - for:
          init: [$own/default/model]
          kind: [{baseline: none, roots: 4096}, {baseline: batch_mean, roots: 4096}, {baseline: leave_one_out, roots: 1024}]
          discount: $gammas
        name: $own/variance/$baseline-$gamma
        run: >-
          $search_training trainer.estimator.baseline=$baseline trainer.estimator.gamma=$gamma
          trainer.estimator.scale_returns=false trainer.estimator.weight=1 trainer.estimator.entropy=0
          trainer.steps=1 trainer.search.learning_rate.start=0 data.validation=8 trainer.shards=64
          trainer.search.batch=$roots
        cells:
          - in: gradient
            row: {baseline: $baseline, gamma: $shown}
            variance: last_step.gradient_variance.simulation_policy
            norm: last_step.gradient_norm.simulation_policy
            spread: last_step.return_spread

# Planning in a learned model of tic-tac-toe: see docs/world-model.md. A model's name ends in the
# share of all positions or transitions that it is fitted to.
let:
  seeds: seed=$run_seed data.seed=$run_seed
  fitting: trainer/loss=best_moves trainer.search.reweighting=1.0
  search: agent=mctsnet_wide network.hints=false $fitting
  world: tictactoe/world_model-1
  value: tictactoe/value_net-1
  policy: tictactoe/policy_net-1
  partial: tictactoe/value_net-0.3
  learned: tictactoe/mctsnet,tictactoe/small_mctsnet
  weak: tictactoe/policy_net-0.03,tictactoe/value_net-0.03
  weak_worlds: >-
    tictactoe/world_model-0.1,tictactoe/world_model-0.03,
    tictactoe/world_model-0.01,tictactoe/world_model-0.003

quick:
  train: trainer.steps=20
  tictactoe: quick=true

tables:
  counts:
    caption: The size of the game. Seed $run_seed.
    rows_of: tictactoe/tables/counts
  alpha_beta:
    caption: Depth 9 from the empty board, by the true rules and exact values. Seed $run_seed.
    rows_of: tictactoe/tables/alpha_beta
  learned_alpha_beta:
    caption: The same in the world model, ordered by the value net. Seed $run_seed.
    rows_of: tictactoe/tables/learned_alpha_beta
  models:
    caption: The learned parts against the truth. Seed $run_seed.
    rows_of: tictactoe/tables/models
  depths:
    caption: 200 games between searches in the world model, with random ties. Seed $run_seed.
    rows_of: tictactoe/tables/depths
  losses:
    caption: "Losses in 30 games against depth 9, by simulations: the mean of 3 matches. Seed $run_seed."
    rows_of: tictactoe/tables/losses
  sweep:
    caption: Results in 50 games, by simulations. Seed $run_seed.
    rows_of: tictactoe/tables/sweep
  visits:
    caption: UCT on the empty board, after 500 simulations. Seed $run_seed.
    rows_of: tictactoe/tables/visits
  stress:
    caption: PUCT under stress. A weak net has seen 3% of the positions. Seed $run_seed.
    rows_of: tictactoe/tables/stress
  degradation:
    caption: 25 simulations on one tower, in world models that have seen less and less. Seed $run_seed.
    rows_of: tictactoe/tables/degradation

jobs:
  - name: tictactoe/mctsnet
    run: train +experiment=tictactoe_mctsnet $search data.share=1 $seeds
  # Its tower is too small to get every position right, and so needs the search.
  - name: tictactoe/small_mctsnet
    run: train +experiment=tictactoe_mctsnet $search data.share=1 network.channels=2 network.blocks=0 network.summary=16 $seeds
  - for:
      parts:
        - {part: world_model, keys: agent=mctsnet_wide network.hints=false, shares: [1, 0.1, 0.03, 0.01, 0.003]}
        - {part: value_net, keys: $fitting, shares: [1, 0.3, 0.03]}
        - {part: policy_net, keys: $fitting, shares: [1, 0.03]}
      share: $shares
    name: tictactoe/$part-$share
    run: train +experiment=$part $keys data.share=$share $seeds
  - for:
      tables:
        - {table: counts, models: ""}
        - {table: alpha_beta, models: ""}
        - {table: learned_alpha_beta, models: "$world,$value"}
        - {table: models, models: "$world,$value,$partial,$policy"}
        - {table: depths, models: "$world,$value,$learned"}
        - {table: losses, models: "$world,$value,$partial,$policy,$learned"}
        - {table: sweep, models: "$world,$value,$partial,$learned"}
        - {table: visits, models: "$world,$value"}
        - {table: stress, models: "$world,$value,$policy,$weak"}
        - {table: degradation, models: "$world,$value,$learned,$weak_worlds"}
    name: tictactoe/tables/$table
    run: tictactoe table=$table seed=$run_seed models=[$models]

let:
  harder_levels: ""
with_outside:
  harder_levels: positions=outside/sokoban/boxoban/medium_train
jobs:
  - name: boxoban/tower
    run: train +experiment=boxoban $harder_levels init=sokoban/tower-4 seed=6 trainer.shards=1
    keeps: boxoban-tower

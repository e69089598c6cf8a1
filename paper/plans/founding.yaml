# The two founding designs in Connect Four, from the tower of games.yaml's first seed. Each stage is a
# job, so that what it adds can be measured.
let:
  first_tower: games/seed-0/tower
  pure: >-
    train +experiment=connect4 trainer.shards=1 trainer.tower_share=0 trainer.checkpoint_every=1000
    trainer.search.batch=64 trainer.search.candidates=4 trainer.warm_up.share=0 trainer.end_to_end.share=0
  gated: $pure agent=mctsnet_gated trainer.search.learning_rate.start=0.004
  plain: $pure agent=mctsnet_plain

quick:
  train: $tiny_connect4 data=random_play trainer.search.simulations=2

jobs:
  - name: founding/gated/tutored
    run: $gated init=$first_tower trainer.steps=3000
    keeps: founding-gated-tutored
  - name: founding/plain/warm
    run: $plain init=$first_tower trainer.steps=10000 trainer.warm_up.share=1 trainer.checkpoint_every=5000
    keeps: founding-plain-warm
  - name: founding/plain/tutored
    run: $plain init=founding/plain/warm trainer.steps=6000
    keeps: founding-plain-tutored

# What several plans share.
let:
  late: data=random_play
  unwatched: $late data.validation=8 trainer.ladder.simulations=[] trainer.shards=1 trainer.checkpoint_every=100000
  plain_tower: $late network.hints=false
  # It is in few tables, but the shipped towers carry its constants.
  network_uct: >-
    uct leaves=network simulations=25 grid.exploration=[0.03,0.1,0.25,0.5,1.0]
    grid.move_rule=[visits,mean,lower_bound]
  tiny: network.channels=4 network.blocks=1 network.summary=8 trainer.steps=4 trainer.tower.batch=8
  tiny_connect4: >-
    $tiny data.train=200 data.validation=8 data.teacher_simulations=4 trainer.search.batch=8

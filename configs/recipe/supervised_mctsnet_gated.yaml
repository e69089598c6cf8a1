# @package _global_
# A memory that is shown no visits first imitates the tutor, on a frozen tower, and then learns end to end.
agent:
  backup:
    hidden: 256
trainer:
  steps: 3_400
  tower_share: 0.62
  search:
    batch: 32
    candidates: 2
    learning_rate:
      start: 4.0e-3
    tutor:
      weight: 5.0
  end_to_end:
    share: 0.1
    learning_rate:
      start: 3.0e-4  # At ten times this, its small batches spoil the tower.

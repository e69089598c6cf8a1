variants:
  - {size: 6, boxes: 1, max_steps: 60, rewards: boxoban}
  - {size: 13, boxes: 5, max_steps: 20}

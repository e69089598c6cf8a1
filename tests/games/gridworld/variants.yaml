variants:
  - {size: 3}
  - {size: 5, max_steps: 4}
  - {size: 16, max_steps: 40}

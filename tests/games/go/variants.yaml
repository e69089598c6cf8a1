variants:
  - {size: 2, komi: 0}
  - {size: 3, komi: -0.5, ko: simple}
  - {size: 14}

variants:
  - {size: 4}
  - {size: 6}

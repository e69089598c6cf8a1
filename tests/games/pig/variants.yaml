variants:
  - {target: 2}
  - {target: 20}

variants:
  - {size: 1}
  - {size: 2}
  - {size: 4, swap: false}
  - {size: 5}
  - {size: 13}

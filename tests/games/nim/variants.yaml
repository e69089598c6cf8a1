variants:
  - {heaps: [1]}
  - {heaps: [9, 1, 2, 3, 4, 5, 6]}

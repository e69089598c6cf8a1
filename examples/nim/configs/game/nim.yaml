name: nim  # The move b3 takes three stones from the second heap.
heaps: [3, 4, 5]  # List of 1 to 7 integers, each 1 to 9.

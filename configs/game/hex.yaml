name: hex  # Moves are cells such as d3, with row 1 on top. The first player joins top and bottom.
size: 11  # Cells a side, 1 to 13.
swap: true  # Whether the second player may answer the first stone with swap: true or false.

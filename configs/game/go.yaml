name: go  # Moves are as in GTP: D4, with no column I and row 1 at the bottom, or pass.
size: 9  # Lines each way, an integer from 2 to 19.
komi: 7.5  # Points added to White's area, a multiple of 0.5 from -361 to 361.
ko: superko  # superko: no move may repeat a board. simple: only a ko is barred, and a repeat loses.

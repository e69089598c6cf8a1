defaults:
  - common
  - _self_

table: tictactoe  # A table of docs/study.md, all for those of the study, or tictactoe for that game's.
quick: false  # Boolean. Too small to learn anything: it finishes in a minute or two.
dry_run: false  # Boolean. State the cost and the pieces, and run none.
outside: null  # Path, or null to use generated levels. The folder that has sokoban/boxoban.
stored: ignore  # ignore, reuse, or only to run nothing: what becomes of the results in `output`.
only: null  # Text or null. Run just this piece, or those whose names begin so, and what they need.
work: null  # Path, or null for the run's folder. Where pieces run; name it again to go on.
output: null  # Path, or null for `results` in the run's folder. Gets the tables and the raw results.

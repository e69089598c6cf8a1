# The study of paper/paper.typ. docs/plans.md has the format.
include: [connect4.yaml, games.yaml, ablations.yaml, sokoban.yaml, boards.yaml, self_play.yaml, clock.yaml, boxoban.yaml]

# The study of paper/paper.typ. docs/plans.md has the format.
include: [common.yaml, connect4.yaml, founding.yaml, ablations.yaml, sokoban.yaml, boxoban.yaml, claims.yaml, go.yaml, self_play_trials.yaml, self_play.yaml, ppo_trials.yaml, ppo.yaml, boards.yaml]

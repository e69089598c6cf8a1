# Connect Four without a solver, each method from its own games, with the best recipes of self_play_trials.yaml.
let:
  own: selfplay/seed-$seed
  own_tuning: selfplay/tuning
  alphazero: train +experiment=connect4_selfplay $unwatched seed=2$seed$stage
  learners:
    - {label: puct, seeds: $game_seeds, keys: "", steps: $puct_steps}
    - {label: gumbel, seeds: [0], keys: agent=gumbel agent.simulations=16 trainer.lambda=0.95, steps: $gumbel_steps}
  # Each stage goes on from the one before, and doubles the time. MCTSnet spends it on a search over AlphaZero's last tower.
  stages:
    - {stage: 1, before: 0, start: "", puct_steps: 1850, gumbel_steps: 1500, search_steps: 0}
    - {stage: 2, before: 1, start: init=$own/$label-1, puct_steps: 1850, gumbel_steps: 1500, search_steps: 370}
    - {stage: 3, before: 2, start: init=$own/$label-2, puct_steps: 3700, gumbel_steps: 3000, search_steps: 740}
    - {stage: 4, before: 3, start: init=$own/$label-3, puct_steps: 7400, gumbel_steps: 6000, search_steps: 1480}
  own_agents:
    - label: puct
      title: AlphaZero
      seeds: $game_seeds
      scored: [1, 2, 3, 4]
      grid: "{exploration:[0.1,0.25,0.5,1.0,2.0],first_play_offset:[-0.2,0.0,0.1],move_rule:[visits,lower_bound]}"
    - label: gumbel
      title: Gumbel AlphaZero
      seeds: [0]
      scored: [1, 2, 3, 4]
      grid: "{value_scale:[0.03,0.1,0.3,1.0],considered_moves:[2,3,4,16]}"
    - {label: mctsnet, title: MCTSnet, seeds: $game_seeds, scored: [2, 3, 4], grid: "{simulation_temperature:[0.0,0.5,1.0]}"}
  own_agent: $label checkpoint=$own/$label-$stage $usual tuned=$own_tuning/$label

quick:
  train: $tiny data.validation=2 trainer.round.games=2 trainer.ladder.simulations=[]
  tune: games=2
  arena: games=2
  accuracy: data.test=20

tables:
  selfplay:
    caption: >-
      Connect Four without a solver, at 25 simulations with constants tuned by play. The score is from 500 games a seed
      against rollout UCT at 1,000 simulations. Gumbel AlphaZero and PPO are of one seed, and PPO is not tuned.
    columns:
      minutes: &minutes {title: CPU minutes, decimals: 1, divided_by: 60}
      accuracy:
      score: {title: Score against UCT}
  selfplay_match:
    caption: MCTSnet's score after self-play, at 25 simulations, in 2,000 games a seed; against Gumbel AlphaZero, of one seed.
    columns:
      score:
  selfplay_curve:
    caption: Accuracy at 25 simulations in 6,498 positions from games, as self-play goes on.
    columns:
      minutes: *minutes
      accuracy:
    plots: [{column: accuracy, series: method, x: minutes}]

jobs:
  - for: {seed: $game_seeds}
    jobs:
      - for: {learner: $learners, step: $stages}
        when: {seed: $seeds}
        name: $own/$label-$stage
        run: $alphazero $keys $start trainer.steps=$steps
      - for: {step: $stages}
        when: {stage: [2, 3, 4]}
        name: $own/mctsnet-$stage
        run: $on_tower seed=2$seed$stage init=$own/puct-$before trainer.steps=$search_steps

  - for: {seed: [0], entry: $own_agents}
    name: $own_tuning/$label
    run: tune by=score search=key_by_key games=1000 seed=10 ~agent.grid +agent.grid=$grid
    agent: $label checkpoint=$own/$label-4 $usual

  - for: {seed: $game_seeds}
    jobs:
      - for: {entry: $own_agents}
        when: {seed: $seeds}
        jobs:
          - for: {stage: $scored}
            name: $own/$label-$stage-errors
            run: accuracy seed=$seed $middle_game
            agent: $own_agent
            cells:
              - {in: selfplay_curve, row: {method: $title, stage: $stage}, minutes: training_seconds, accuracy: accuracy}
              - {when: {stage: 4}, in: selfplay, row: {method: $title}, minutes: training_seconds, accuracy: accuracy}
          - for: {stage: [4]}
            name: $own/$label-plays
            run: arena seed=$seed games=500
            a: $own_agent
            b: uct simulations=1000
            cells: [{in: selfplay, row: {method: $title}, score: score}]
      - for:
          rival:
            - {label: puct, seeds: $game_seeds, stage: 4, opponent: AlphaZero, terms: equal training time}
            - {label: gumbel, seeds: [0], stage: 4, opponent: Gumbel AlphaZero, terms: equal training time}
            - {label: puct, seeds: $game_seeds, stage: 3, opponent: AlphaZero, terms: the same tower}
        when: {seed: $seeds}
        name: $own/match/$label-$stage
        run: arena seed=$seed games=2000
        a: mctsnet checkpoint=$own/mctsnet-4 $usual tuned=$own_tuning/mctsnet
        b: $own_agent
        cells: [{in: selfplay_match, row: {opponent: $opponent, terms: $terms}, score: score}]

  - name: selfplay/connect4-ppo
    run: train +experiment=connect4_ppo $unwatched
  - name: selfplay/connect4-ppo-errors
    run: accuracy $middle_game
    agent: policy checkpoint=selfplay/connect4-ppo
    cells: [{in: selfplay, row: &ppo {method: "PPO, with no search"}, minutes: training_seconds, accuracy: accuracy}]
  - name: selfplay/connect4-ppo-plays
    run: arena games=500
    a: policy checkpoint=selfplay/connect4-ppo
    b: uct simulations=1000
    cells: [{in: selfplay, row: *ppo, score: score}]

# The two founding designs in Connect Four, from the tower of connect4.yaml's first seed. Each stage is a
# job, so that what it adds can be measured.
let:
  first_tower: games/seed-0/tower
  pure: >-
    train +experiment=connect4 trainer.shards=1 trainer.tower_share=0 trainer.checkpoint_every=1000
    trainer.search.batch=64 trainer.search.candidates=4 trainer.warm_up.share=0 trainer.end_to_end.share=0
  gated: $pure agent=mctsnet_gated trainer.search.learning_rate.start=0.004
  plain: $pure agent=mctsnet_plain
  thawed: trainer.end_to_end.share=1 trainer.end_to_end.learning_rate.start=0.0003 trainer.search.tutor.weight=2
  briefly: trainer.steps=600 data.validation=500
  temperatures: ~agent.grid +agent.grid={simulation_temperature:[0.0,0.25,0.5,1.0]}
  founding_budgets:
    - {column: unsearched, budget: simulations=0}
    - {column: usual, budget: simulations=25}
    - {column: long, budget: simulations=100}
  classic_budget: simulations=10
  designs:
    - {design: gated, title: "MCTSnet, of Guez et al."}
    - {design: plain, title: "MCTSnet, of dream-go"}

quick:
  let:
    founding_budgets: [{column: unsearched, budget: simulations=0}, {column: usual, budget: simulations=2}]
    classic_budget: simulations=2
  train: $tiny_connect4 data=random_play trainer.search.simulations=2
  tune: data.validation=8
  arena: games=2
  accuracy: data.test=200

tables:
  founding:
    caption: >-
      Connect Four: moves that keep the exact value in 6,498 held-out positions from games, at plies 8 to 31, on one seed.
      No search has transpositions or proofs. PUCT has 10 simulations, on the tower that the design ended with.
    columns:
      unsearched: {title: At 0 %, decimals: 2, times: 100}
      usual: {title: At 25 %, decimals: 2, times: 100}
      long: {title: At 100 %, decimals: 2, times: 100}
      puct: {title: PUCT at 10 %, decimals: 2, times: 100}
  founding_stages:
    caption: The same after each stage of training, with the last stage's temperature.
    columns:
      unsearched: {title: At 0 %, decimals: 2, times: 100}
      usual: {title: At 25 %, decimals: 2, times: 100}
      long: {title: At 100 %, decimals: 2, times: 100}
      minutes: {title: CPU minutes, decimals: 1, divided_by: 60}
  founding_aids:
    caption: The same after 600 steps on a frozen tower, with each aid taken away.
    columns:
      unsearched: {title: At 0 %, decimals: 2, times: 100}
      usual: {title: At 25 %, decimals: 2, times: 100}
      gain: {title: Less with all, difference_of: usual, against: {without: nothing}}

jobs:
  - for:
      stage:
        - {design: gated, stage: tutored, kept: founding-gated-tutored, ships: false, words: $gated init=$first_tower trainer.steps=3000}
        # Its memory grows with each backup, so it has to meet searches as long as it is to play.
        - design: gated
          stage: lengthened
          kept: founding-gated-lengthened
          ships: false
          words: >-
            $gated init=founding/gated/tutored trainer.steps=600 trainer.search.simulations=100 trainer.search.batch=16
            trainer.search.tutor.weight=2 trainer.search.learning_rate.start=0.0015 data.validation=500
        - design: gated
          stage: end-to-end
          kept: connect4-7x6-mctsnet_gated
          ships: true
          words: >-
            $gated init=founding/gated/lengthened $thawed trainer.steps=400 trainer.search.simulations=50
            trainer.search.batch=32 data.validation=500
        - design: plain
          stage: warm
          kept: founding-plain-warm
          ships: false
          words: $plain init=$first_tower trainer.steps=10000 trainer.warm_up.share=1 trainer.checkpoint_every=5000
        - {design: plain, stage: tutored, kept: founding-plain-tutored, ships: false, words: $plain init=founding/plain/warm trainer.steps=6000}
        - design: plain
          stage: end-to-end
          kept: connect4-7x6-mctsnet_plain
          ships: true
          words: $plain init=founding/plain/tutored $thawed trainer.steps=800
    name: founding/$design/$stage
    run: $words
    keeps: $kept
    ships: $ships
    cells: [{in: founding_stages, row: {design: $design, stage: $stage}, minutes: cpu_seconds}]

  - for: {entry: $designs, last: [founding/$design/end-to-end]}
    jobs:
      - name: founding/$design/tuning
        run: tune data.validation=4000 $temperatures
        agent: mctsnet_$design checkpoint=$last
      - name: founding/$design/puct-tuning
        run: tune search=key_by_key data.validation=4000
        agent: puct checkpoint=$last $classic_budget
      - name: founding/$design/puct
        run: accuracy $middle_game
        agent: puct checkpoint=$last $classic_budget tuned=founding/$design/puct-tuning
        cells: [{in: founding, row: {design: $design}, puct: accuracy}]
      # On the terms of the other searches.
      - for: {size: $budgets, seed: [0], agent: [mctsnet_$design checkpoint=$last $usual $searched tuned=founding/$design/tuning]}
        jobs:
          - name: founding/$design/curve/$budget-errors
            run: accuracy $middle_game
            agent: $agent
            cells:
              - {in: connect4, row: &point {search: $title, simulations: $budget}, accuracy: accuracy}
              - {when: {budget: 25}, in: connect4_margins, row: {search: $title}, accuracy: accuracy}
          - name: founding/$design/curve/$budget-games
            run: arena games=$games
            a: $agent
            b: $yardstick
            cells:
              - {in: connect4, row: *point, elo: elo}
              - {when: {budget: 25}, in: connect4_margins, row: {search: $title}, score: score}

  - for:
      model:
        - {design: gated, stage: tutored}
        - {design: gated, stage: lengthened}
        - {design: gated, stage: end-to-end}
        - {design: plain, stage: tutored}
        - {design: plain, stage: end-to-end}
      entry: $founding_budgets
    name: founding/$design/$stage-$column
    run: accuracy $middle_game
    agent: mctsnet_$design checkpoint=founding/$design/$stage $budget tuned=founding/$design/tuning
    cells:
      - {in: founding_stages, row: {design: $design, stage: $stage}, $column: accuracy}
      - {when: {stage: end-to-end}, in: founding, row: {design: $design}, $column: accuracy}

  - for:
      arm:
        - {design: gated, without: nothing, words: $gated init=$first_tower}
        - {design: gated, without: tutor, words: $gated init=$first_tower trainer.search.tutor.weight=0}
        - {design: plain, without: nothing, words: $plain init=founding/plain/warm}
        - {design: plain, without: tutor, words: $plain init=founding/plain/warm trainer.search.tutor.weight=0}
        - {design: plain, without: warm-up, words: $plain init=$first_tower}
    jobs:
      - name: aids/$design-$without/model
        run: $words $briefly
      - for: {entry: $founding_budgets}
        when: {column: [unsearched, usual]}
        name: aids/$design-$without/$column
        run: accuracy $middle_game
        agent: mctsnet_$design checkpoint=aids/$design-$without/model $budget
        cells: [{in: founding_aids, row: {design: $design, without: $without}, $column: accuracy}]

variants:
  - {width: 3, height: 3, players: 2}
  - {width: 5, height: 5, k: 4, players: 4}
  - {width: 2, height: 13, k: 4}
  - {width: 9, height: 8, k: 5, players: 2}
  - {width: 2, height: 1, k: 2}

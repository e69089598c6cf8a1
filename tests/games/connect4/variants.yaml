variants:
  - {width: 4, height: 4}
  - {width: 6, height: 5}
  - {width: 8, height: 7}
  - {width: 9, height: 6}
  - {width: 3, height: 19}
  - {width: 21, height: 2}
  - {width: 32, height: 1}
  - {width: 1, height: 1}

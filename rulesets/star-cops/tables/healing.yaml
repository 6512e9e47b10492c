table: healing
rows:
  17 or more: 2d6
  12-16: 1d6
  8-11: 1
  7 or less: 0

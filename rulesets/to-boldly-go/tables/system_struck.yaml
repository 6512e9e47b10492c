# House values.
rows:
  1: weapons
  2: sensors
  3: engines
  4: warp_core
  5-6: hull

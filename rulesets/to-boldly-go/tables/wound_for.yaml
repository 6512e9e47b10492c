# House values, from standard Fudge.
rows:
  0 or less: unhurt
  1-2: scratch
  3-4: hurt
  5-6: very_hurt
  7-8: incapacitated
  9 or more: near_death

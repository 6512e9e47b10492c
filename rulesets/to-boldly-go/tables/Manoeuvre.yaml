# House values: how far a ship moves in a round, in units of 10,000 km.
entries:
  evade: {title: Evade}
  hold_course: {title: Hold course}
  close_in: {title: Close in, opens: -5}
  pull_away: {title: Pull away, opens: 5}

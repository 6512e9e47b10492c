# House values, but for Medium, which follows from the game's own example of two ships.
entries:
  point_blank: {title: point blank, minimum: Poor, nearer: point_blank}
  short: {title: short, minimum: Mediocre, nearer: point_blank}
  medium: {title: medium, minimum: Fair, nearer: short}
  long: {title: long, minimum: Good, nearer: medium}
  extreme: {title: extreme, minimum: Great, nearer: long}

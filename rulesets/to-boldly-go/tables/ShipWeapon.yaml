# House values.
entries:
  phasers:
    title: phasers
    shot: beam
    strength: 4
    most_shots: 4
    power: 1
    bands: {point_blank: 1, short: 5, medium: 10, long: 20, extreme: 30}
  photon_torpedoes:
    title: photon torpedoes
    shot: torpedo
    strength: 5
    most_shots: 3
    bands: {point_blank: 0, short: 2, medium: 8, long: 30, extreme: 60}
  disruptor_banks:
    title: disruptor banks
    shot: beam
    strength: 5
    most_shots: 3
    power: 2
    bands: {point_blank: 2, short: 6, medium: 12, long: 20, extreme: 30}

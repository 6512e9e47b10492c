# The sizes are the game's own. The rest are house values.
entries:
  sabre:
    title: Sabre
    size: 4
    shield_rating: 3
    hull_resistance: 2
    power: 3
    crew: Fair
    weapons: [phasers, photon_torpedoes]
  galor:
    title: Galor
    size: 6
    shield_rating: 6
    hull_resistance: 3
    power: 5
    crew: Good
    weapons: [disruptor_banks]

# These guard the figures against a slip of the finger. If you change one on purpose, change it here too.
- name: Each class of ship has its size, shields, hull and Power
  run: "{c: [c.size, c.shield_rating, c.hull_resistance, c.power] for c in every ShipClass}"
  expect: {sabre: [4, 3, 2, 3], galor: [6, 6, 3, 5]}

- name: Each ship's weapon has its strength, its most shots and its cost in Power
  run: "{w: [w.strength, w.most_shots, w.power] for w in every ShipWeapon}"
  expect: {phasers: [4, 4, 1], photon_torpedoes: [5, 3, 0], disruptor_banks: [5, 3, 2]}

- name: Each ship's weapon has a greatest distance for each range
  run: "{w: [w.bands[range] for range in every Range] for w in every ShipWeapon}"
  expect:
    phasers: [1, 5, 10, 20, 30]
    photon_torpedoes: [0, 2, 8, 30, 60]
    disruptor_banks: [2, 6, 12, 20, 30]

- name: Each hand weapon has its Damage Factor in the hands of someone Fair
  run: "{w: damage_factor(Fair, w) for w in every Weapon}"
  expect: {bare_hands: 0, knife: 1, lirpa: 3, batleth: 3, bow: 2, phaser: 5, phaser_rifle: 6, disruptor: 5}

- name: Each wound has its boxes, its penalty and the share of shields that it leaves
  run: "{w: [w.boxes, w.penalty, w.shield_percent] for w in every Wound}"
  expect:
    unhurt: [0, 0, 100]
    scratch: [3, 0, 90]
    hurt: [1, -1, 60]
    very_hurt: [1, -2, 30]
    incapacitated: [1, 0, 0]
    near_death: [1, 0, 0]

- name: Armour adds to Toughness
  run: "[toughness_factor(Fair, armour) for armour in every Armour]"
  expect: [0, 1, 2]

- name: The less cover, the harder it is to dodge a shot
  run: "[cover.dodge_modifier for cover in every Cover]"
  expect: [-2, -1, 0]

- name: Only closing in and pulling away change the distance
  run: "{m: m.opens for m in every Manoeuvre}"
  expect: {evade: 0, hold_course: 0, close_in: -5, pull_away: 5}

- name: A better result heals more levels
  run: "[levels_healed(result) for result in Poor..Superb]"
  expect: [0, 0, 0, 1, 2, 3]

- name: A modifier is written with its sign, and none is +0
  run: "[signed(-1), signed(0), signed(1)]"
  expect: ["-1", "+0", "+1"]

- name: A size 6 Galor needs Great against a size 4 Sabre at medium range
  run: ship_minimum(medium, 6, 4)
  expect: Great
- name: The Sabre needs only Poor against the Galor
  run: ship_minimum(medium, sabre.size, galor.size)
  expect: Poor
- name: Aiming lowers a ship's minimum by one
  run: ship_minimum(medium, 6, 4, yes)
  expect: Good
- name: Each weapon has its own ranges
  run: "[range_for(phasers, distance) for distance in [1, 2, 10, 11, 30, 31]] + [range_for(photon_torpedoes, 31)]"
  expect: [point_blank, short, medium, long, extreme, nothing, extreme]
- name: A sensor lock is worth its distance from Fair, either way
  run: "[lock_modifier(result) for result in [Poor, Fair, Superb]]"
  expect: [-2, 0, 3]
- name: Each degree brings one more torpedo home, up to the number fired
  run: "[shots_that_hit(torpedo, 3, hit_by) for hit_by in 0..3]"
  expect: [1, 2, 3, 3]
- name: Beams all hit together
  run: shots_that_hit(beam, 4, 0)
  expect: 4
- name: Against shields, each shot after the first adds 1
  run: "[shield_damage(2, 5, hits, 6) for hits in 1..3]"
  expect: [1, 2, 3]

- name: Shields are wounded like a person, and go down at Incapacitated
  given: let ship = launch("Kestrel", sabre)
  run: |
    let reports: list of text = []
    for wound in [unhurt, scratch, hurt, hurt, hurt]:
        damage_shields(ship, wound)
        reports += [shield_status(ship)]
    give reports
  expect: [shields at 100%, shields at 90%, shields at 60%, shields at 30%, shields down]

- name: The hull is spared by the volley that brings the shields down
  given: let ship = launch("Kestrel", sabre)
  run: strike_ship(ship, 5, 5, 3)
  state: {shields_up(ship): no, damage_report(ship): no damage}

- name: With the shields down, each shot does its full damage to a system
  given: |
    let ship = launch("Kestrel", sabre)
    ship.shields_raised = no
  run: strike_ship(ship, 1, 4, 3)
  dice: [1, 1, 3]
  state: {damage_report(ship): "weapons badly damaged, engines damaged"}

- name: The hull can turn a weak hit
  given: |
    let ship = launch("Vetar", galor)
    ship.shields_raised = no
  run: strike_ship(ship, 0, 3, 1)
  told: {host: [the hull holds]}

- name: A hit on an offline system falls on the hull, which cripples the ship
  given: let ship = launch("Kestrel", sabre)
  run: |
    damage_systems(ship, incapacitated)
    let before_the_second = is_crippled(ship)
    damage_systems(ship, incapacitated)
    give [before_the_second, is_crippled(ship)]
  dice: [2, 2]
  expect: [no, yes]
  state: {damage_report(ship): "sensors knocked out, hull knocked out"}

- name: Overflow past the hull's last row destroys the ship
  given: |
    let ship = launch("Kestrel", sabre)
    ship.shields_raised = no
  run: strike_ship(ship, 6, 5, 3)
  dice: [5, 6]
  state: {ship_status(ship): "Kestrel: destroyed"}

- name: After a battle the shields return, and real damage stays
  given: |
    let ship = launch("Kestrel", sabre)
    ship.shield_track = [incapacitated]
    ship.tracks[hull] = [scratch, hurt]
  run: stand_down(ship)
  state: {shields_up(ship): yes, "ship.tracks[hull]": [hurt]}

- name: An engineer mends a ship as a doctor heals a patient
  players: [ann]
  given: |
    ready(lindqvist, ann)
    crew_ship = launch("Kestrel", sabre)
    crew_ship.tracks[warp_core] = [near_death]
  run: |
    repair_scene()
    let halfway = damage_report(crew_ship)
    repair_scene()
    give halfway
  dice: [0, 0, 0, 0, 1, 1, 0, 0]
  answers:
    - host.engineer: Chief Lindqvist
    - host.circumstances: {}
    - host.engineer: nothing
  expect: warp core badly damaged
  state: {needs_repairs(): no}

- name: Every full three fleets are a step, whichever side has them
  run: "[tech_gap(attackers, 10) for attackers in [4, 5, 7, 8, 10, 12, 13, 15, 16]]"
  expect: [-2, -1, -1, 0, 0, 0, 1, 1, 2]

- name: The gap is not yet fitted to the five settings
  run: tech_gap(31, 1)
  expect: 10

- name: A flagship is a step for its side, and a starbase a step for the defender
  run: |
    [tech_gap(5, 5, attacker_flagship: yes), tech_gap(5, 5, defender_flagship: yes),
        tech_gap(5, 5, starbase: yes), tech_gap(11, 5, yes, yes, yes)]
  expect: [1, -1, -1, 1]

- name: Flagships never stack, and do not count as fleets
  players: [ann, bob]
  given: |
    let pair = Force(empire: ann, fleets: 5, flagships: 2)
    let none = Force(empire: bob, fleets: 3)
  run: |
    [lead(Battle(sector: Vulcan, defender: none, attackers: [pair]), pair),
        lead(Battle(sector: Vulcan, defender: pair, attackers: [none]), none)]
  expect: [1, -1]

- name: The defender's choices leave room for the gap
  players: [ann, bob]
  run: |
    {fleets: tech_choices(Battle(sector: Vulcan, defender: Force(empire: bob, fleets: 20),
        attackers: [Force(empire: ann, fleets: fleets)])) for fleets in [1, 17, 20, 26, 32, 50]}
  expect:
    1: [Advanced]
    17: [Early, Developed, Expanded, Advanced]
    20: [Beginning, Early, Developed, Expanded, Advanced]
    26: [Beginning, Early, Developed]
    32: [Beginning]
    50: [Beginning]

- name: Each attacker is measured against the defender, starbase included
  players: [ann, bob, cat]
  given: |
    let battle = Battle(sector: Sol, defender: Force(empire: bob, fleets: 4),
        attackers: [Force(empire: ann, fleets: 13), Force(empire: cat, fleets: 4)])
  run: tech_settings(battle, Early)
  expect: {bob: Early, ann: Expanded, cat: Beginning}
  state: {tech_choices(battle): [Early, Developed]}

- name: When the gaps cannot all fit, the defender cuts them least and the attackers are clamped
  players: [ann, bob, cat]
  given: |
    let battle = Battle(sector: Vulcan, defender: Force(empire: bob, fleets: 10),
        attackers: [Force(empire: ann, fleets: 19), Force(empire: cat, fleets: 1)])
  run: tech_choices(battle)
  expect: [Early, Developed, Expanded]
  state:
    tech_settings(battle, Early): {bob: Early, ann: Advanced, cat: Beginning}
    tech_settings(battle, Expanded): {bob: Expanded, ann: Advanced, cat: Beginning}

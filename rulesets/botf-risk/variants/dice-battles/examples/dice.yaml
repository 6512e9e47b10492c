- name: The attacker adds their lead to the roll, and nobody is asked anything
  players: [ann, bob, cat]
  given: &scene |
    occupy(Vulcan, bob, 4)
    let defender = Force(empire: bob, fleets: 4)
    let battle = Battle(sector: Vulcan, defender: defender, attackers: [Force(empire: ann, fleets: 10)])
  run: fight(battle)
  dice: [4, 3]
  state: {Vulcan.owner: ann, Vulcan.fleets: 8}
  told: {everyone: ["ann, at Advanced tech, rolls 3 for a total of 5."]}
  asked: {}

- name: A tie goes to the defender
  players: [ann, bob, cat]
  given: *scene
  run: decide(battle)
  dice: [4, 2]
  expect: bob

- name: No lead counts for more than four steps
  players: [ann, bob, cat]
  given: *scene
  run: |
    decide(Battle(sector: Vulcan, defender: defender, attackers: [Force(empire: ann, fleets: 60)]))
  dice: [5, 1]
  expect: bob

- name: A weaker attacker takes the gap off the roll
  players: [ann, bob, cat]
  given: *scene
  run: |
    decide(Battle(sector: Vulcan, defender: defender, attackers: [Force(empire: ann, fleets: 1)]))
  dice: [5, 6]
  expect: bob

- name: A tie between attackers goes to the earlier in initiative
  players: [ann, bob, cat]
  given: *scene
  run: |
    decide(Battle(sector: Vulcan, defender: defender,
        attackers: [Force(empire: cat, fleets: 4), Force(empire: ann, fleets: 7)]))
  dice: [2, 5, 4]
  expect: cat

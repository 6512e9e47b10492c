- name: Victory costs a fleet for every two enemies, and one for an odd enemy
  run: "[survivors(10, enemy) for enemy in 1..5]"
  expect: [9, 9, 8, 8, 7]

- name: The winner always keeps one fleet
  run: "[survivors(4, 4), survivors(3, 4), survivors(2, 4), survivors(1, 30)]"
  expect: [2, 1, 1, 1]

- name: Rival attackers cost the conqueror nothing, and its flagship moves in
  players: [ann, bob, cat]
  given: &three_way |
    occupy(Sol, bob, 9, flagships: 1)
    let battle = Battle(sector: Sol, defender: Force(empire: bob, fleets: 9, flagships: 1),
        attackers: [Force(empire: ann, fleets: 7, flagships: 2), Force(empire: cat, fleets: 12)])
  run: take_casualties(battle, ann)
  state: {Sol.owner: ann, Sol.fleets: 2, Sol.flagships: 2, ann.lost: 5, bob.lost: 9, cat.lost: 12}
  told: {everyone: ["ann takes Sol, with 2 fleets left.", bob loses 9 fleets and a flagship.]}

- name: A winning defender pays on the largest attacker, and keeps its flagship
  players: [ann, bob, cat]
  given: *three_way
  run: take_casualties(battle, bob)
  state: {Sol.owner: bob, Sol.fleets: 3, Sol.flagships: 1, flagships_of(ann): 0}
  told: {everyone: ["bob holds Sol, with 3 fleets left.", ann loses 7 fleets and 2 flagships.]}

- name: A starbase changes hands, but a flagship is never captured
  players: [ann, bob, cat]
  given: *three_way
  run: |
    take_casualties(battle, cat)
    supply_starbases(cat)
  state: {Sol.owner: cat, Sol.fleets: 8, Sol.flagships: 0}

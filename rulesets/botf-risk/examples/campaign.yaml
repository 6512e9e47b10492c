- name: Initiative runs from high to low, and each tie is rolled again
  players: [ann, bob, cat, dan]
  run: roll_initiative()
  dice: [2, 5, 2, 5, 3, 3, 1, 4, 6, 1]
  state: {initiative: [dan, bob, ann, cat]}

- name: The lead passes on after a turn, with no new roll, and a fallen empire drops out
  players: [ann, bob, cat, dan]
  given: |
    occupy(Vulcan, ann, 1, flagships: 1)
    occupy(Remus, bob, 1, flagships: 1)
    occupy(Lazon, dan, 1, flagships: 1)
    initiative = [dan, cat, bob, ann]
  run: play_turn()
  dice: []
  answers:
    - ann.placement: {Vulcan: 3}
    - bob.placement: {Remus: 3}
    - dan.placement: {Lazon: 3}
    - everyone.orders: []
  sees: {everyone: {Initiative: [bob, ann, dan], Turn: "1"}}
  state: {victor(): nothing}
  asked: {}

- name: Bots play a war of two to the last empire standing
  players: 2
  bots: all
  seed: 1
  state: {count(held_by(victor())): 63}
  told: {everyone: [wins the war]}

- name: Bots play a war of four to the last empire standing
  players: 4
  bots: all
  seed: 1
  state: {count(held_by(victor())): 63}

- name: One territory short of two thirds, the war goes on until its last turn
  players: [ann, bob]
  given: &scene |
    for t in every Territory: occupy(t, bob, 5)
    for t in take(every Territory, 41): occupy(t, ann, 1)
    turn = 4
  run: victor()
  expect: nothing
  sees: {ann: {The war ends: "after turn 5, or a turn that leaves one empire with 42 territories"}}

- name: Two thirds of the map wins early
  players: [ann, bob]
  given: [*scene, "occupy(last(every Territory), ann, 1)"]
  run: victor()
  expect: ann

- name: After the last turn most territories wins, whatever the fleets
  players: [ann, bob]
  given: [*scene, turn = 5]
  run: victor()
  expect: ann

- name: Fleets break a tie on territories
  players: [ann, bob]
  given: |
    occupy(Sol, ann, 3)
    occupy(Romulus, bob, 4)
    turn = 5
  run: victor()
  expect: bob

- name: Leaders who are level on both play another turn
  players: [ann, bob]
  given: |
    occupy(Sol, ann, 4)
    occupy(Romulus, bob, 4)
    turn = 5
  run: victor()
  expect: nothing

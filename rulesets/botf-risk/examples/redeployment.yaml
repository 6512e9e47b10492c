- name: A move may pass through the empire's own territory, and bring two flagships together
  players: [ann, bob]
  given: &scene |
    for t in every Territory: occupy(t, bob, 1)
    occupy(Sol, ann, 6, flagships: 1)
    occupy(Vulcan, ann, 1)
    occupy(Unroth, ann, 1, flagships: 1)
    occupy(Bajor, ann, 3)
  run: free_move(ann)
  answers: [ann.move: {origin: Sol, destination: Unroth, fleets: 5, flagships: 1}]
  state: {Sol.fleets: 1, Sol.flagships: 0, Unroth.fleets: 6, Unroth.flagships: 2, Sol.spent: no}
  asked: {}

- name: A flagship may redeploy by itself
  players: [ann, bob]
  given: *scene
  run: free_move(ann)
  answers: [ann.move: {origin: Unroth, destination: Vulcan, fleets: 0, flagships: 1}]
  told: {everyone: [ann redeploys a flagship from Unroth to Vulcan.]}

- name: An illegal move is refused with its reason, and a player may decline to move
  players: [ann, bob]
  given: *scene
  run: free_move(ann)
  answers:
    - ann: {origin: Rigel, destination: Sol, fleets: 1}
      refused: You do not hold Rigel.
    - ann: {origin: Sol, destination: Andoria, fleets: 1}
      refused: You do not hold Andoria.
    - ann: {origin: Sol, destination: Sol, fleets: 1}
      refused: A move must end somewhere else.
    - ann: {origin: Sol, destination: Bajor, fleets: 1}
      refused: Your territories do not link Sol to Bajor.
    - ann: {origin: Sol, destination: Vulcan, fleets: 6}
      refused: One fleet must stay at Sol
    - ann: {origin: Sol, destination: Vulcan, fleets: -1, flagships: 1}
      refused: You cannot move fewer than none.
    - ann: {origin: Sol, destination: Vulcan, fleets: 0}
      refused: Move at least one fleet or flagship
    - ann: {origin: Sol, destination: Vulcan, fleets: 1, flagships: 2}
      refused: Sol does not have that many flagships.
    - ann: nothing
  state: {Sol.fleets: 6}

- name: A move is hidden until all have finished, and an empire with no move to make is not asked for one
  players: [ann, bob]
  given: *scene
  run: redeploy()
  answers: [ann.move: {origin: Sol, destination: Vulcan, fleets: 4}]
  not_told: {bob: [redeploys, "ann: 5 fleets"]}
  asked: {bob: berth}

- name: Only an empire with no flagship at all gets one, and only one
  players: [ann, bob]
  given: [*scene, Unroth.flagships = 0]
  run: redeploy()
  answers: [bob.berth: Romulus, ann.move: nothing]
  state: {flagships_of(ann): 1, flagships_of(bob): 1, Romulus.flagships: 1}
  asked: {}

- name: A move can start where there is a second fleet or a flagship
  players: [ann]
  given: |
    occupy(Betazed, ann, 1)
    occupy(Risa, ann, 2)
    occupy(Trill, ann, 1, flagships: 1)
  run: "[t in depots(ann) for t in [Betazed, Risa, Trill]]"
  expect: [no, yes, yes]

- name: One fleet may move alone, and takes no flagship unless it is told to
  players: [ann]
  given: |
    occupy(Betazed, ann, 2, flagships: 1)
    occupy(Risa, ann, 1)
  run: free_move(ann)
  answers:
    - ann.move: {origin: Betazed, destination: Risa, fleets: -1, flagships: 1}
      refused: fewer than none
    - ann.move: {origin: Betazed, destination: Risa, fleets: 1, flagships: -1}
      refused: fewer than none
    - ann.move: {origin: Betazed, destination: Risa, fleets: 1}
  state: {Risa.fleets: 2, Risa.flagships: 0}

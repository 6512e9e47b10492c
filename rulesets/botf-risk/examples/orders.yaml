- name: An illegal order is refused with its reason
  players: [ann, bob]
  given: &scene |
    for t in every Territory: occupy(t, bob, 1)
    occupy(Sol, ann, 6)
    occupy(Andoria, ann, 1)
    occupy(Rigel, ann, 4)
    Rigel.spent = yes
    occupy(Vulcan, bob, 3)
  run: take_orders()
  answers:
    - ann: [{origin: Vulcan, target: Benzar, fleets: 1}]
      refused: You do not hold Vulcan.
    - ann: [{origin: Sol, target: Romulus, fleets: 1}]
      refused: Sol does not border Romulus.
    - ann: [{origin: Sol, target: Andoria, fleets: 1}]
      refused: Andoria is your own territory.
    - ann: [{origin: Sol, target: Vulcan, fleets: 0}]
      refused: An attack needs at least one fleet.
    - ann: [{origin: Sol, target: Vulcan, fleets: 6}]
      refused: One fleet must stay at Sol, so at most 5 can leave.
    - ann: [{origin: Sol, target: Vulcan, fleets: 5, flagship: yes}]
      refused: There is no flagship at Sol.
    - ann: [{origin: Rigel, target: Deneva, fleets: 1}]
      refused: An attack has already left Rigel in this turn.
    - ann: [{origin: Sol, target: Vulcan, fleets: 1}, {origin: Sol, target: Wolf 359, fleets: 1}]
      refused: Only one attack may leave Sol in a turn.
    - ann: [{origin: Sol, target: Vulcan, fleets: 5}]
  asked: {bob: orders}

- name: Orders are sealed
  players: [ann, bob]
  given: *scene
  run: take_orders()
  answers:
    - ann: [{origin: Sol, target: Vulcan, fleets: 5}]
    - bob: []
  told: {host: [5 fleets from Sol to Vulcan]}
  sees: {ann: {Your orders: [5 fleets from Sol to Vulcan]}}
  not_told: {bob: [from Sol], ann: [Orders from bob]}

- name: An empire with no attack to make is not asked
  players: [ann, bob]
  given: [*scene, Vulcan.fleets = 1]
  run: take_orders()
  asked: {ann: orders}

- name: Combat ends when all pass, and every sector may attack again next turn
  players: [ann, bob]
  given: *scene
  run: combat()
  answers: [everyone: []]
  state: {Rigel.spent: no}
  asked: {}

- name: Battles run by the earliest attacker's initiative, then in the order written
  players: [ann, bob, cat]
  given: |
    initiative = [cat, ann, bob]
    ann.orders = [Order(origin: Sol, target: Rigel, fleets: 1),
        Order(origin: Andoria, target: Vulcan, fleets: 1)]
    bob.orders = [Order(origin: Rigel, target: Sol, fleets: 1)]
    cat.orders = [Order(origin: Unroth, target: Vulcan, fleets: 1),
        Order(origin: Nelvana, target: Benzar, fleets: 1)]
  run: battlefields()
  expect: [Vulcan, Benzar, Rigel, Sol]

- name: One player's orders on a territory make one force, and a flagship counts only if it flies
  players: [ann, bob]
  given: |
    occupy(Sol, ann, 6, flagships: 1)
    occupy(Andoria, ann, 4, flagships: 2)
    ann.orders = [Order(origin: Sol, target: Vulcan, fleets: 5),
        Order(origin: Andoria, target: Vulcan, fleets: 2, flagship: yes)]
  run: launch(ann, Vulcan)
  expect: {empire: ann, fleets: 7, flagships: 1}
  state: {Sol.fleets: 1, Sol.flagships: 1, Andoria.fleets: 2, Andoria.flagships: 1, Sol.spent: yes}

- name: An order that can no longer be afforded is cancelled whole, and the rest of the force flies
  players: [ann, bob]
  given: |
    occupy(Sol, ann, 5)
    occupy(Andoria, ann, 3)
    ann.orders = [Order(origin: Sol, target: Vulcan, fleets: 5),
        Order(origin: Andoria, target: Vulcan, fleets: 2)]
  run: launch(ann, Vulcan)
  expect: {empire: ann, fleets: 2}
  state: {Sol.fleets: 5, Sol.spent: no, Andoria.spent: yes, ann.orders: []}
  told: {ann: ["cancelled: 5 fleets from Sol to Vulcan"]}
  not_told: {bob: [from Sol, cancelled]}

- name: Declining to give orders is a pass
  players: [ann, bob]
  given: |
    for t in every Territory:
        occupy(t, bob, 1)
    occupy(Territory.Benzar, ann, 5, flagships: 1)
  run: |
    combat()
    give trim(openings(ann))
  answers:
    - ann.orders: nothing
  told: {ann: ["Orders from ann: none."]}
  expect: "Benzar can send 4 fleets and a flagship to Nelvana (bob: 1 fleet) or Vulcan (bob: 1 fleet)"

- name: An attack needs a territory with a second fleet
  players: [ann]
  given: |
    occupy(Betazed, ann, 2)
    occupy(Vulcan, ann, 1)
  run: launch_sites(ann)
  expect: [Betazed]

- name: A single fleet can attack, and takes no flagship unless it is told to
  players: [ann]
  given: |
    occupy(Betazed, ann, 2, flagships: 1)
    ann.orders = [Order(origin: Betazed, target: Risa, fleets: 1)]
    vet_order(ann, ann.orders[1])
  run: launch(ann, Risa)
  expect: {empire: ann, fleets: 1, flagships: 0}
  state: {Betazed.fleets: 1, Betazed.flagships: 1}

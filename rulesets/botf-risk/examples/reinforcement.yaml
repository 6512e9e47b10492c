- name: Up to 11 territories earn 3 fleets, and 12 earn 4
  run: "[reinforcements(n) for n in [1, 8, 11, 12, 14, 15]]"
  expect: [3, 3, 3, 4, 4, 5]

- name: Every later row of the printed table, at its first number
  run: "[reinforcements(n) for n in [18, 21, 24, 27, 30, 33, 36, 39, 42, 45, 48, 51, 54, 57, 60, 63]]"
  expect: [6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21]

- name: Every later row of the printed table, at its last number
  run: "[reinforcements(n) for n in [17, 20, 23, 26, 29, 32, 35, 38, 41, 44, 47, 50, 53, 56, 59, 62]]"
  expect: [5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]

- name: A starbase's fleet is placed at once, and it and a region come on top of the minimum
  players: [ann, bob]
  given: &scene |
    for t in homeland(cardassians): occupy(t, ann, 1)
    occupy(Vulcan, bob, 1)
  run: reinforce()
  state: {Cardassia.fleets: 2, ann.reserve: 5, bob.reserve: 3}
  told:
    ann: ["Income for ann is 5: 3 for territories (5 held), 2 for Cardassian Union."]
    host: [Income for ann is 5, Income for bob is 3]
  not_told: {bob: [Income for ann]}
  asked: {ann: placement, bob: placement}

- name: A region with one territory missing pays nothing
  players: [ann, bob]
  given: [*scene, "occupy(Lazon, bob, 1)"]
  run: collect_income(ann)
  state: {ann.reserve: 3}

- name: A placement must use the whole reserve, on the empire's own territory
  players: [ann, bob]
  given: *scene
  run: reinforce()
  answers:
    - ann: {Torros: 4}
      refused: You have 5 fleets to place, not 4.
    - ann: {Torros: 4, Lazon: 2}
      refused: You have 5 fleets to place, not 6.
    - ann: {Vulcan: 5}
      refused: You do not hold Vulcan.
    - ann: {Torros: 6, Cardassia: -1}
      refused: You cannot take fleets away from Cardassia.
  asked: {ann: placement, bob: placement}

- name: A placement is secret while another is awaited
  players: [ann, bob]
  given: *scene
  run: reinforce()
  answers: [ann: {Torros: 5}]
  not_told: {bob: [5 at Torros, "ann: 6 fleets", 11 fleets]}
  asked: {bob: placement}

- name: Placements are revealed together
  players: [ann, bob]
  given: *scene
  run: reinforce()
  answers: [bob: {Vulcan: 3}, ann: {Torros: 4, Omekla: 0, Lazon: 1}]
  state: {Torros.fleets: 5, Lazon.fleets: 2, Vulcan.fleets: 4, ann.reserve: 0}
  told: {everyone: ["ann places 4 at Torros, 1 at Lazon.", bob places 3 at Vulcan.]}

- name: A single fleet is placed, and a territory that gets none is not mentioned
  players: [ann]
  given: |
    occupy(Betazed, ann, 1)
    occupy(Risa, ann, 1)
    ann.reserve = 1
  run: place_reserves()
  answers:
    - ann.placement: {Betazed: 2, Risa: -1}
      refused: cannot take fleets away
    - ann.placement: {Betazed: 1, Risa: 0}
  told: {ann: [ann places 1 at Betazed.]}

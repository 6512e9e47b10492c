- name: A force is told in fleets and flagships
  run: "[strength(0, 0), strength(1, 0), strength(2, 1), strength(1, 2), strength(0, 1)]"
  expect: [0 fleets, 1 fleet, 2 fleets and a flagship, 1 fleet and 2 flagships, a flagship]

- name: An order names its flagship only if it has one
  run: |
    [in_words(Order(origin: Betazed, target: Risa, fleets: 2, flagship: escorted)) for escorted in [yes, no]]
  expect: [2 fleets and a flagship from Betazed to Risa, 2 fleets from Betazed to Risa]

- name: An opening offers all but one fleet, and one flagship at most
  players: [ann]
  given: occupy(Betazed, ann, 2, 2)
  run: '"Betazed can send 1 fleet and a flagship to Minos Korva (neutral)" in openings(ann)'
  expect: yes

- name: Before the war, the view has no initiative and nothing of one's own
  players: [ann, bob]
  run: ann.faction = federation
  sees: {ann: {Turn: Set-up}}
  not_told: {ann: [Initiative, Your fleets to place, Your next claims, Your orders, Battle, Have attacked]}

- name: The view shows even one fleet to place, one claim and one order, to their owner alone
  players: [ann, bob]
  run: |
    ann.faction = federation
    ann.reserve = 1
    ann.wishes = [Trill]
    ann.orders = [Order(origin: Betazed, target: Risa, fleets: 1)]
  sees:
    ann:
      Your fleets to place: 1
      Your next claims: [Trill]
      Your orders: [1 fleet from Betazed to Risa]
      Empires: {ann: "Federation; territories: 0; 0 fleets; whole regions: none"}
  not_told: {bob: [Your fleets to place, Your next claims, Your orders]}

- name: A battle is told with its defender first
  players: [ann, bob, cat]
  run: |
    describe(Battle(sector: Betazed, defender: Force(empire: ann, fleets: 2),
        attackers: [Force(empire: bob, fleets: 3), Force(empire: cat, fleets: 1)]))
  expect: "Battle for Betazed and its starbase: ann with 2 fleets defends against bob with 3 fleets;
    cat with 1 fleet."

- name: Taking a sector cancels the attack that it was to send back
  players: [ann, bob]
  given: &scene |
    for t in every Territory: occupy(t, bob, 1)
    occupy(Andoria, ann, 5)
    occupy(Vulcan, bob, 6)
  run: combat()
  answers:
    - ann.orders: [{origin: Andoria, target: Vulcan, fleets: 4}]
    - bob.orders: [{origin: Vulcan, target: Andoria, fleets: 3}]
    - bob.terms: {tech: Early}
    - host.winner: ann
  state: {Vulcan.owner: ann, Vulcan.fleets: 1, Andoria.owner: ann}
  told:
    everyone: [bob with 6 fleets defends against ann with 4 fleets]
    bob: [is cancelled]
  not_told: {ann: [to Andoria]}
  asked: {}

- name: When the first loses, the reply flies if one fleet can still stay behind
  players: [ann, bob]
  given: *scene
  run: combat()
  answers:
    - ann.orders: [{origin: Andoria, target: Vulcan, fleets: 4}]
    - bob.orders: [{origin: Vulcan, target: Andoria, fleets: 3}]
    - bob.terms: {tech: Early}
    - host.winner: bob
    - ann.terms: {tech: Early}
    - host.winner: bob
  state: {Andoria.owner: bob, Andoria.fleets: 2, Vulcan.fleets: 1, standing(): [bob]}
  told: {everyone: ["ann holds no territory, and is out of the war."]}

- name: A reply that is one fleet too large is cancelled, and its sector may attack in the next round
  players: [ann, bob]
  given: *scene
  run: combat()
  answers:
    - ann.orders: [{origin: Andoria, target: Vulcan, fleets: 4}]
    - bob.orders: [{origin: Vulcan, target: Andoria, fleets: 4}]
    - bob.terms: {tech: Early}
    - host.winner: bob
    - bob.orders: [{origin: Vulcan, target: Andoria, fleets: 3}]
  told: {bob: ["cancelled: 4 fleets from Vulcan to Andoria"]}
  asked: {ann: terms}

- name: A later order stays secret while an earlier battle is fought
  players: [ann, bob]
  given: *scene
  run: combat()
  answers:
    - ann.orders: [{origin: Andoria, target: Tellar, fleets: 4}]
    - bob.orders: [{origin: Vulcan, target: Andoria, fleets: 5}]
    - bob.terms: {tech: Early}
  not_told: {ann: [to Andoria]}
  sees: {bob: {Have attacked this turn: [Andoria]}}
  asked: {host: winner}

- name: Fleets that have already flown do not defend their origin
  players: [ann, bob]
  given: *scene
  run: combat()
  answers:
    - ann.orders: [{origin: Andoria, target: Tellar, fleets: 4}]
    - bob.orders: [{origin: Vulcan, target: Andoria, fleets: 5}]
    - bob.terms: {tech: Early}
    - host.winner: ann
  sees:
    everyone: {Battle: "Battle for Andoria: ann with 1 fleet defends against bob with 5 fleets."}

- name: A conquered sector may attack in the next round, and so may a player who passed
  players: [ann, bob]
  given: *scene
  run: combat()
  answers:
    - ann.orders: [{origin: Andoria, target: Tellar, fleets: 4}]
    - bob.orders: []
    - bob.terms: {tech: Early}
    - host.winner: ann
  state: {launch_sites(ann): [Tellar]}
  asked: {ann: orders, bob: orders}

- name: A sector that has attacked cannot attack again in that turn, even for a new owner
  players: [ann, bob]
  given: *scene
  run: combat()
  answers:
    - ann.orders: [{origin: Andoria, target: Tellar, fleets: 4}]
    - bob.orders: [{origin: Vulcan, target: Andoria, fleets: 5}]
    - bob.terms: {tech: Early}
    - host.winner: ann
    - ann.terms: {tech: Early}
    - host.winner: bob
  state: {Andoria.owner: bob, Andoria.fleets: 4}
  asked: {ann: orders}

- name: Three attacks on one territory make one four-way battle
  players: [ann, bob, cat, dan]
  given:
    - *scene
    - |
      occupy(Unroth, cat, 10)
      occupy(Benzar, dan, 4, flagships: 1)
  run: combat()
  answers:
    - dan.orders: [{origin: Benzar, target: Vulcan, fleets: 3, flagship: yes}]
    - cat.orders: [{origin: Unroth, target: Vulcan, fleets: 9}]
    - ann.orders: [{origin: Andoria, target: Vulcan, fleets: 3}]
    - bob.orders: []
    - bob.terms: {tech: Developed}
    - host.winner: cat
  told: {everyone: ["Tech: bob Developed, ann Early, cat Expanded, dan Developed;"]}
  state: {Vulcan.owner: cat, Vulcan.fleets: 6, fleets_of(ann): 2, fleets_of(dan): 1, flagships_of(dan): 0}
  asked: {cat: orders}

- name: Taking the last territory wins the war, with no redeployment
  players: [ann, bob]
  given: |
    for t in every Territory: occupy(t, ann, 1)
    occupy(Vulcan, bob, 1)
  run: play_turn()
  answers:
    - ann.placement: {Sol: 49}
    - bob.placement: {Vulcan: 3}
    - ann.orders: [{origin: Sol, target: Vulcan, fleets: 50}]
    - bob.orders: []
    - bob.terms: {tech: Beginning}
    - host.winner: ann
  state: {victor(): ann}
  asked: {}

- name: A Poor result earns a check
  run: earns_check(Fair)
  dice: [-1, -1, 0, 0]
  expect: yes
- name: A Mediocre result does not
  run: earns_check(Fair)
  dice: [-1, 0, 0, 0]
  expect: no
- name: The experience roll takes four dice whatever the method
  set: {dice_method: 1dRPS}
  run: earns_check(Great)
  dice: [-1, -1, -1, -1]
  expect: yes

- name: Skills that worked or were tried in earnest are rolled, and attributes are not
  players: [ann]
  given: |
    let captain = ready(osei, ann)
    note_use(captain, "Presence", yes)
    note_use(captain, "phasers", yes)
    note_use(captain, "Phasers", no)
    note_use(captain, "Art", no)
    note_use(captain, "Combat", no)
  run: end_chapter()
  dice: [-1, -1, 0, 0, 0, 0, 0, 0]
  answers:
    - host.earnest: [Combat]
  state: {captain.used: {}, chapter: 2}
  told: {ann: [learns nothing new about Combat]}
  sees: {ann: {Checks: {Phasers: 1}}}

- name: The fourth check can be traded for a level
  players: [ann]
  given: |
    let captain = ready(osei, ann)
    captain.checks = {"Phasers": 3, "Art": 3}
    note_use(captain, "Phasers", yes)
  run: end_chapter()
  dice: [-1, -1, -1, 0]
  answers:
    - ann.trade: yes
  state:
    rating(captain, "Phasers"): Good
    captain.checks: {Phasers: 0, Art: 3}

- name: Checks can be kept, and an untaken skill can be raised
  players: [ann]
  given: |
    let captain = ready(osei, ann)
    captain.checks = {"Art": 4, "Tongo": 5}
  run: end_chapter()
  answers:
    - ann.trade: no
    - ann.trade: yes
  state:
    rating(captain, "Art"): Good
    rating(captain, "Tongo"): Mediocre
    captain.checks: {Art: 4, Tongo: 1}

- name: No skill rises past Superb
  players: [ann]
  given: |
    let captain = ready(osei, ann)
    set_skill(captain, "Art", Superb)
    captain.checks = {"Art": 4}
  run: end_chapter()
  state: {captain.checks: {Art: 4}}

- name: Matched speed is not enough while the shields are up, nor the other way about
  players: [ann, bob]
  given: &waiting |
    let marines = muster(Side.boarders, Unit.exeter_401st.sheet)
    let watch = muster(Side.defenders, Unit.first_watch.sheet)
    watch.section = Section.computer_core
  run: |
    play_phase()
    play_phase()
  answers:
    - host.contact: {speeds_matched: yes, facing_shields_down: no}
    - host.contact: {speeds_matched: no, facing_shields_down: yes}
  asked: {}
  told: {everyone: [shields are up, not matched]}

- name: One phase of contact serves for the rest of its turn, and no longer
  players: [ann, bob]
  given: [*waiting, "phase = 1"]
  run: |
    for _ in 1..3:
        play_phase()
  answers:
    - host.contact: {speeds_matched: yes, facing_shields_down: yes}
    - ann.action: wait
    - ann.action: wait
  asked: {host: contact}
  state: {phase: 4}

- name: A move goes two sections, but stops where it meets the enemy
  given: [*waiting, "marines.section = Section.mess", "suffer(marines, 12, shot)"]
  run: move_to(marines, Section.tube)
  state: {marines.section: computer_core}

- name: With nobody in the way, a move gets there
  given: [*waiting, "marines.section = Section.cargo"]
  run: move_to(marines, Section.security)
  state: {marines.section: security}

- name: A large group cannot hurry through the Jefferies tube
  given: [*waiting, "marines.section = Section.bridge"]
  run: destinations(marines)
  expect: [security, tube, corridor, quarters]

- name: Space suits slow a squad to one section
  given: |
    let sappers = muster(Side.boarders, Unit.sappers.sheet)
    sappers.section = Section.mess
  run: destinations(sappers)
  expect: [computer_core, cargo]

- name: From a fight, a squad can only fall back to a section that its side holds
  given: [*waiting, "marines.section = Section.computer_core", "Section.mess.holder = Side.boarders"]
  run: destinations(marines)
  expect: [mess]

- name: Squads that attack each other's sections meet in the defender's
  given:
    - *waiting
    - |
      marines.section = Section.mess
      marines.order = Order(action: assault, place: Section.computer_core)
      watch.order = Order(action: assault, place: Section.mess)
  run: carry_out(before_fire)
  state: {marines.section: computer_core, watch.section: computer_core}

- name: A squad goes on patrol, and intercepts on 85 while the ship's systems work
  players: [ann, bob]
  given: [*waiting, "marines.section = Section.mess", "watch.order = Order(action: rove)"]
  run: |
    carry_out(after_fire)
    patrol()
  dice: [85]
  state: {watch.section: mess}
  told: {everyone: [A patrol has found 401st Marines]}

- name: Without sensors a patrol misses on 51, and the boarders never know
  players: [ann, bob]
  given:
    - *waiting
    - |
      marines.section = Section.mess
      take_post(watch, Post(duty: roving))
      System.sensors.working = no
  run: patrol()
  dice: [51]
  told: {bob: [failed to reach]}
  not_told: {ann: [First watch]}

- name: An attack on an empty section is a move, so the squad cannot fire on a patrol that finds it
  players: [ann, bob]
  given:
    - *waiting
    - |
      marines.section = Section.mess
      take_post(watch, Post(duty: roving))
  run: play_phase()
  answers:
    - host.contact: {speeds_matched: yes, facing_shields_down: yes}
    - ann.action: assault
    - ann.place: computer_core
    - bob.carry_on: nothing
    - everyone: nothing
  dice: [1, 1]
  state: {watch.size: 20}
  told: {everyone: [401st Marines (22) cannot strike back]}

- name: An attack on an empty section takes nothing, and holding it in the next phase does
  players: [ann, bob]
  given: &alone |
    let marines = muster(Side.boarders, Unit.exeter_401st.sheet)
  run: |
    marines.section = Section.mess
    play_phase()
    let on_arrival = Section.computer_core.holder
    play_phase()
    give [on_arrival, Section.computer_core.holder]
  answers:
    - host.contact: {speeds_matched: yes, facing_shields_down: yes}
    - ann.action: assault
    - ann.place: computer_core
    - bob.carry_on: nothing
    - ann.action: hold
    - bob.carry_on: nothing
  expect: [defenders, boarders]

- name: Beaming into an empty section does not take it
  players: [ann, bob]
  given: [*alone, "can_beam = yes"]
  run: play_phase()
  answers:
    - ann.action: beam_over
    - ann.place: mess
  state: {marines.section: mess, Section.mess.holder: defenders}

- name: An attack on a section with the enemy in it goes in firing, and one on an empty section does not
  given:
    - *waiting
    - |
      let sappers = muster(Side.boarders, Unit.sappers.sheet)
      marines.section = Section.mess
      marines.order = Order(action: assault, place: Section.computer_core)
      sappers.section = Section.mess
      sappers.order = Order(action: assault, place: Section.cargo)
  run: carry_out(before_fire)
  state: {can_attack(marines): yes, can_attack(sappers): no}

- name: A patrol rolls against boarders who are already in a fight
  players: [ann, bob]
  given:
    - *waiting
    - &rover |
      marines.section = Section.computer_core
      let gunners = muster(Side.defenders, Unit.gunners.sheet)
      take_post(gunners, Post(duty: roving))
  run: patrol()
  dice: [85]
  state: {gunners.section: computer_core, gunners.duty: garrison}

- name: A patrol that finds boarders at an approach joins the guards there
  players: [ann, bob]
  given: [*waiting, *rover, "watch.duty = approach"]
  run: patrol()
  dice: [85]
  state: {gunners.section: computer_core, gunners.duty: approach}

- name: A patrol goes first for boarders whom nobody is fighting
  players: [ann, bob]
  given: [*waiting, *rover, "enter(muster(Side.boarders, Unit.sappers.sheet), Section.cargo)"]
  run: patrol()
  dice: [85]
  state: {gunners.section: cargo}

- name: A squad divides only evenly, and never below five
  run: "[ways_to_split(30), ways_to_split(22), ways_to_split(10), ways_to_split(9), ways_to_split(23)]"
  expect: [[2, 3, 5, 6], [2], [2], [], []]

- name: A captain splits the 401st in two
  players: [ann, bob]
  given: &aboard |
    let marines = muster(Side.boarders, Unit.exeter_401st.sheet)
    let sappers = muster(Side.boarders, Unit.sappers.sheet)
    marines.section = Section.mess
    sappers.section = Section.mess
  run: |
    marines.order = order_for(marines)
    carry_out(before_fire)
    give {squad.name: squad.size for squad in every Squad}
  answers:
    - ann.action: split
    - ann.parts: 2
  expect: {401st Marines: 11, Andorian sappers: 16, 401st Marines 2: 11}

- name: Losing exactly half is not enough for a merge
  given: [*aboard, "suffer(marines, 11, shot)", "suffer(sappers, 9, shot)"]
  run: partners(marines)
  expect: []

- name: A merge averages the scores by head count
  players: [ann, bob]
  given: [*aboard, "suffer(marines, 12, shot)", "suffer(sappers, 11, shot)"]
  run: |
    marines.order = order_for(marines)
    carry_out(before_fire)
  answers:
    - ann.action: merge
    - ann.partner: Andorian sappers
  state:
    "[marines.size, sappers.size]": [15, 0]
    marines.sheet.modern: 59  # ten at 61, and five at 55
    trained(marines, Skill.medicine): yes

- name: A merge cannot pass thirty, counting those who will come round
  given: [*aboard, "suffer(marines, 12, knocked_out)", "suffer(sappers, 9, knocked_out)"]
  run: partners(marines)
  expect: []

- name: Sixteen people need three phases to hide completely
  players: [ann, bob]
  given: [*aboard, "sappers.order = Order(action: hide)"]
  run: |
    let cover: list of whole = []
    for _ in 1..3:
        carry_out(before_fire)
        cover += [sappers.cover]
    give cover
  expect: [35, 70, 100]

- name: Only a completely hidden squad can recharge, treat its wounded or signal
  given: [*aboard, "suffer(marines, 8, shot)", "marines.power = 0", "marines.cover = 99"]
  run: |
    let tasks = [Action.recharge, Action.treat, Action.signal]
    let exposed = [task for task in tasks if task in actions_for(marines)]
    marines.cover = 100
    give [exposed, [task for task in tasks if task in actions_for(marines)]]
  expect: [[], [recharge, treat, signal]]

- name: Slug throwers can be reloaded in the open
  players: [ann, bob]
  given: |
    let orions = muster(Side.defenders, Unit.deckhands.sheet)
    orions.section = Section.cargo
    orions.power = 0
  run: |
    orions.order = order_for(orions)
    carry_out(before_fire)
  answers:
    - bob.action: recharge
  state: {orions.power: 8}

- name: Treatment returns half of the wounded, or all of them with a medic
  players: [ann, bob]
  given:
    - *aboard
    - |
      for squad in every Squad:
          suffer(squad, 8, shot)
          squad.order = Order(action: treat)
  run: carry_out(before_fire)
  state: {marines.size: 16, sappers.size: 12}

- name: A signal gives a friend the better position, and a switch changes the setting
  players: [ann, bob]
  given: [*aboard, "marines.order = Order(action: signal)", "sappers.order = Order(action: switch)"]
  run: carry_out(before_fire)
  state: {sappers.well_placed: yes, marines.well_placed: no, sappers.setting: stun}

- name: Eleven carry their wounded along, and ten leave them behind
  given: [*aboard, "suffer(marines, 11, beaten)", "suffer(sappers, 6, beaten)"]
  run: |
    enter(marines, Section.cargo)
    enter(sappers, Section.cargo)
  state: {marines.wounded: 11, sappers.wounded: 0, sappers.lost: 6}

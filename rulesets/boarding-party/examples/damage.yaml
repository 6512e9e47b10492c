- name: The third phase of energy fire does one point of damage
  players: [ann, bob]
  run: |
    for _ in 1..5:
        stray_fire(Section.computer_core, [WeaponSetting.kill])
  dice: [4]
  state: {Section.computer_core.damage: 1, System.sensors.working: no}

- name: Stun fire can overload an electrical system
  players: [ann, bob]
  run: |
    for _ in 1..3:
        stray_fire(Section.security, [WeaponSetting.stun])
  dice: [7]
  state: {System.communications.working: no}

- name: Stun fire cannot breach the hull, or harm a system that is not electrical
  players: [ann, bob]
  run: |
    for _ in 1..6:
        stray_fire(Section.auxiliary, [WeaponSetting.stun])
  dice: [10, 7]
  state: {Section.auxiliary.damage: 0, System.gravity.working: yes}

- name: A computer operator shuts down the gravity, which troubles only those without Zero-G
  players: [ann, bob]
  given: |
    let marines = muster(Side.boarders, Unit.exeter_401st.sheet)
    let watch = muster(Side.defenders, Unit.first_watch.sheet)
    marines.section = Section.auxiliary
    watch.section = Section.cargo
  run: wreck(marines)
  state: {troubles(marines): [], troubles(watch): [weightless]}

- name: Sixteen sappers do two points of damage, even from hiding
  players: [ann, bob]
  given: &sappers |
    let sappers = muster(Side.boarders, Unit.sappers.sheet)
    sappers.section = Section.mess
    sappers.cover = 100
    sappers.order = Order(action: sabotage)
  run: carry_out(after_fire)
  dice: [1, 10]
  state: {Section.mess.damage: 2, conditions_in(Section.mess): [vacuum], sappers.cover: 100}

- name: Guards on the approach keep saboteurs out
  players: [ann, bob]
  given:
    - *sappers
    - "take_post(muster(Side.defenders, Unit.gunners.sheet), Post(duty: approach, section: Section.mess))"
  run: carry_out(after_fire)
  state: {Section.mess.damage: 0}
  told: {ann: [cannot get past]}

- name: Three phases of a shootout at an approach damage the section
  players: [ann, bob]
  given: |
    let marines = muster(Side.boarders, Unit.exeter_401st.sheet)
    let watch = muster(Side.defenders, Unit.first_watch.sheet)
    marines.section = Section.mess
    marines.order = Order(action: spy)
    take_post(watch, Post(duty: approach, section: Section.mess))
    Section.mess.in_fight = yes
  run: |
    for _ in 1..3:
        fight_in(Section.mess)
  dice: [100, 1,  100, 1,  1, 100, 1]
  state: {Section.mess.damage: 1}

- name: Phases of fire from two fights are not added together
  players: [ann, bob]
  run: |
    for _ in 1..2:
        stray_fire(Section.mess, [WeaponSetting.kill])
    end_fight(Section.mess)
    stray_fire(Section.mess, [WeaponSetting.kill])
  state: {Section.mess.damage: 0}

- name: A phase with no energy fire ends a shootout
  players: [ann, bob]
  run: |
    for _ in 1..2:
        stray_fire(Section.mess, [WeaponSetting.kill])
    stray_fire(Section.mess, [])
    stray_fire(Section.mess, [WeaponSetting.kill])
  state: {Section.mess.damage: 0}

- name: So does a phase in which nobody fights, and shots to kill are not held against the next shootout
  players: [ann, bob]
  run: |
    stray_fire(Section.mess, [WeaponSetting.kill])
    fight_in(Section.mess)
    for _ in 1..3:
        stray_fire(Section.mess, [WeaponSetting.stun])
  dice: [10]
  state: {Section.mess.damage: 0}

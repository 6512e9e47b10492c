# `&clash` names this scene, and `*clash` repeats it in the later examples.
- name: Both sides fire at full strength, and a section with survivors on both is not taken
  players: [ann, bob]
  given: &clash |
    let sappers = muster(Side.boarders, Unit.sappers.sheet)
    let watch = muster(Side.defenders, Unit.first_watch.sheet)
    sappers.section = Section.mess
    watch.section = Section.mess
    Section.mess.in_fight = yes
  run: |
    fight_in(Section.mess)
    settle(Section.mess)
  dice: [60, 52]
  state:
    "[sappers.size, sappers.wounded, sappers.lost, sappers.power]": [4, 6, 6, 6]
    watch.size: 10
    Section.mess.holder: defenders
  told:
    everyone: ["Andorian sappers (16), to-hit 60: 10 of First watch shot down."]

- name: The last side standing captures the section, and the host awards experience
  players: [ann, bob]
  given: [*clash, "suffer(watch, 17, shot)"]
  run: |
    fight_in(Section.mess)
    settle(Section.mess)
  dice: [1, 1]
  answers:
    - host.award: 3
  state: {watch.size: 0, Section.mess.holder: boarders, sappers.experience: 3, sappers.sheet.modern: 55}
  told:
    everyone: [3 of First watch shot down, took Mess hall]

- name: A section where nobody is left standing does not change hands
  players: [ann, bob]
  given: [*clash, "suffer(watch, 19, shot)", "suffer(sappers, 15, shot)"]
  run: |
    fight_in(Section.mess)
    settle(Section.mess)
  dice: [1, 1]
  state: {watch.size + sappers.size: 0, Section.mess.holder: defenders, Section.mess.in_fight: no}

- name: A squad in Defending mode cannot strike back
  players: [ann, bob]
  given: [*clash, "sappers.order = Order(action: spy)"]
  run: fight_in(Section.mess)
  dice: [1]
  state: {watch.size: 20, sappers.size: 4}
  told: {everyone: [cannot strike back]}

- name: Moving, hiding and spying are Defending, and a garrison is not
  run: "[Action.move.defending, Action.hide.defending, Action.spy.defending, Action.hold.defending]"
  expect: [yes, yes, yes, no]

- name: A squad that is only passing through captures nothing
  players: [ann, bob]
  given: [*clash, "sappers.section = Section.cargo", "sappers.order = Order(action: move)"]
  run: settle(Section.cargo)
  state: {Section.cargo.holder: defenders}

- name: Nobody fights in the phase of beaming in
  players: [ann, bob]
  given: [*clash, "sappers.order = Order(action: beam_over)"]
  run: fight_in(Section.mess)
  state: {sappers.size: 16, watch.size: 20}

- name: A hidden squad cannot be hit, and cannot stop the enemy from taking the section and the better position
  players: [ann, bob]
  given: [*clash, "watch.cover = 100", "Section.mess.in_fight = no"]
  run: |
    fight_in(Section.mess)
    settle(Section.mess)
    watch.cover = 0
    give to_hit(sappers, watch)
  expect: 70
  state: {watch.size: 20, Section.mess.holder: boarders}
  not_told: {bob: [shot down]}

- name: One squad a side engages in a room, and more in a hall
  given:
    - *clash
    - |
      let ghosts = muster(Side.boarders, Unit.ghosts.sheet)
      ghosts.section = Section.mess
  run: |
    let in_a_room = count(front(Side.boarders, Section.mess))
    sappers.section = Section.cargo
    ghosts.section = Section.cargo
    give [in_a_room, count(front(Side.boarders, Section.cargo))]
  expect: [1, 2]

- name: Eleven are too many to fight in a Jefferies tube, and ten are not
  given: [*clash, "sappers.section = Section.tube", "suffer(sappers, 5, shot)"]
  run: |
    let eleven = can_attack(sappers)
    suffer(sappers, 1, shot)
    give [eleven, can_attack(sappers)]
  expect: [no, yes]

- name: Guards on the approach fight first, and spare the garrison
  players: [ann, bob]
  given:
    - *clash
    - |
      let gunners = muster(Side.defenders, Unit.gunners.sheet)
      take_post(gunners, Post(duty: approach, section: Section.mess))
  run: fight_in(Section.mess)
  dice: [1, 1]
  state: {gunners.size: 4, watch.size: 20}
  told: {everyone: [at the approach]}

- name: A charge makes both sides fight hand to hand, which kills nobody and harms nothing
  players: [ann, bob]
  given: [*clash, "sappers.order = Order(action: charge)"]
  run: fight_in(Section.mess)
  dice: [70, 60]
  state: {watch.wounded: 11, sappers.wounded: 12, watch.lost: 0, Section.mess.beam_phases: 0}

- name: Orions go on shooting in a melee, and their slugs ignore a dampening field
  given:
    - *clash
    - |
      let orions = muster(Side.defenders, Unit.deckhands.sheet)
      orions.section = Section.mess
  run: |
    Section.mess.declared = [dampening_field]
    let dampened = [shoots(watch), shoots(orions)]
    Section.mess.declared = []
    Section.mess.in_melee = yes
    give dampened + [shoots(watch), shoots(orions), fires_beams(orions)]
  expect: [no, yes, no, yes, no]

- name: An END roll halves the casualties of stun, and they come round at the end of the turn
  players: [ann, bob]
  given: [*clash, "sappers.setting = stun", "watch.order = Order(action: spy)"]
  run: |
    fight_in(Section.mess)
    let stunned = watch.stunned
    end_turn()
    give stunned
  dice: [1, 60]
  expect: 5
  state: {watch.size: 20, sappers.power: 7}

- name: A squad that is stunned to the last wakes as prisoners
  players: [ann, bob]
  given: [*clash, "suffer(watch, 25, knocked_out)"]
  run: end_turn()
  state: {watch.size: 0, watch.lost: 20}

- name: Each captain declares a condition in secret, and then both are stated
  players: [ann, bob]
  given: *clash
  run: declare_conditions(Section.mess)
  answers:
    - bob.trick: vacuum
    - ann.trick: dark
  state:
    to_hit(sappers, watch): 40  # their suits cancel the vacuum
    to_hit(watch, sappers): 12
    Side.boarders.tricks_left: [gas]
  told: {everyone: [darkness, vacuum]}

- name: A declaration stays secret until the other captain has answered
  players: [ann, bob]
  given: [*clash, "Section.mess.in_fight = no"]
  run: fight_in(Section.mess)
  answers:
    - bob.trick: vacuum
  asked: {ann: trick}
  not_told: {ann: [vacuum]}

- name: Gas overcomes a fifth of a squad that fails its END roll, and suits need no roll
  players: [ann, bob]
  given: [*clash, "Section.mess.declared = [gas]"]
  run: settle(Section.mess)
  dice: [61]
  state: {watch.stunned: 4, sappers.stunned: 0}

- name: A defensible position protects only its garrison
  given: [*clash, "sappers.section = Section.bridge", "watch.section = Section.bridge"]
  run: |
    let scores = [to_hit(sappers, watch), to_hit(watch, sappers)]
    watch.duty = approach
    give scores + [to_hit(sappers, watch)]
  expect: [50, 52, 60]

- name: Losses leave a squad's own score alone, but make it a smaller target
  given: [*clash, "suffer(sappers, 6, shot)"]
  run: "[to_hit(sappers, watch), to_hit(watch, sappers)]"
  expect: [60, 47]

- name: Armor and partial cover come off the enemy's score, and a large target adds to it
  given:
    - *clash
    - |
      let marines = muster(Side.boarders, Unit.exeter_401st.sheet)
      marines.cover = 50
  run: to_hit(watch, marines)
  expect: 42  # 52 - 5 - 10 + 5

- name: A scale of 10 multiplies people, and leaves the percentages alone
  players: [ann, bob]
  set: {scale: 10}
  given: *clash
  run: fight_in(Section.mess)
  dice: [1, 1]
  told:
    everyone: ["Andorian sappers (160), to-hit 60: 100 of First watch"]

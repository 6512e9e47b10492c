- name: A fresh squad's report says only where it is
  given: let squad = muster(Side.boarders, Unit.sappers.sheet)
  run: status(squad)
  expect: Andorian sappers (16) in the transporter room

- name: A report notes even one point of cover, one casualty or one charge spent
  given: |
    let squad = muster(Side.boarders, Unit.sappers.sheet)
    let foe = muster(Side.defenders, Unit.gunners.sheet)
    squad.section = Section.bridge
    foe.section = Section.bridge
    suffer(squad, 1, knocked_out)
    suffer(squad, 1, beaten)
    squad.cover = 1
    squad.experience = 1
    squad.setting = stun
    squad.power -= 1
  run: status(squad)
  expect: Andorian sappers (14) in Bridge, facing Gunners (14), 1% hidden, 1 stunned, 1 wounded,
    experience +1, on stun, power 7/8

- name: Guards are reported on patrol, or on the approach
  given: |
    let rover = muster(Side.defenders, Unit.gunners.sheet)
    let guard = muster(Side.defenders, Unit.first_watch.sheet)
    rover.duty = roving
    guard.duty = approach
    guard.section = Section.bridge
  run: "[whereabouts(rover), whereabouts(guard)]"
  expect: [on patrol, on the approach to Bridge]

- name: A list with nobody on it says so
  run: '[bullets([]), bullets(["Gunners"])]'
  expect: ["  nobody", "  Gunners"]

- name: Directions name an objective next door, and the way to one further off
  players: [ann, bob]
  given: |
    let squad = muster(Side.boarders, Unit.sappers.sheet)
    squad.section = Section.security
  run: 'tell ann: directions(squad, Action.assault)'
  told: {ann: [Bridge is an objective., "For Computer core: ", then 1 more]}

- name: A fight reports the squad that is wiped out, and not the one that is left standing
  players: [ann, bob]
  given: |
    let marines = muster(Side.boarders, Unit.exeter_401st.sheet)
    let gunners = muster(Side.defenders, Unit.gunners.sheet)
    suffer(gunners, 13, shot)
    marines.section = Section.mess
    gunners.section = Section.mess
    Section.mess.in_fight = yes
  run: fight_in(Section.mess)
  dice: [1, 1]
  told: {everyone: ["Gunners: nobody left standing"]}
  not_told: {everyone: ["Marines: nobody left standing"]}

- name: The view shows the objectives taken, and conditions only where there are some
  players: [ann, bob]
  given: Section.bridge.holder = boarders
  run: score()
  expect: 1 of 2
  sees:
    ann:
      Objectives: {bridge: taken, computer_core: not taken, engineering: not taken}
      Conditions: {bridge: [defensible], engineering: [defensible], security: [defensible]}

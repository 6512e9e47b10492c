- name: The defender posts each squad, and the boarder learns nothing of it
  players: [ann, bob]
  seed: 1
  given: |
    for unit in [Unit.first_watch, Unit.second_watch, Unit.gunners]:
        muster(Side.defenders, unit.sheet)
  run: plan_defence()
  answers:
    - bob.agreed: no
    - bob.duty: garrison
    - bob.post: bridge
    - bob.duty: approach
    - bob.post: bridge
    - bob.duty: roving
  sees:
    bob:
      Your squads:
        - First watch (20) in Bridge
        - Second watch (18) on the approach to Bridge
        - Gunners (14) on patrol
  not_told: {ann: [First watch, Second watch, Gunners]}

- name: The suggested plan garrisons every objective
  seed: 1
  run: |
    let posts = suggested_posts(5)
    give [all(Post(duty: garrison, section: s) in posts for s in objectives()), Post(duty: roving) in posts]
  expect: [yes, yes]

- name: A masked squad is located as it beams in
  players: [ann, bob]
  given: &covert |
    let ghosts = muster(Side.boarders, Unit.ghosts.sheet)
    let watch = muster(Side.defenders, Unit.first_watch.sheet)
    watch.section = Section.bridge
  run: play_phase()
  answers:
    - host.contact: {speeds_matched: yes, facing_shields_down: yes}
    - ann.action: beam_over
    - ann.place: quarters
  sees: {bob: {Enemy squads known: [Ghost team (9) in Crew quarters]}}

- name: After that it moves unseen, and patrols cannot look for it
  players: [ann, bob]
  given: [*covert, "ghosts.section = Section.quarters", "take_post(watch, Post(duty: roving))"]
  run: play_phase()
  answers:
    - host.contact: {speeds_matched: yes, facing_shields_down: yes}
    - ann.action: move
    - ann.place: engineering
    - bob.carry_on: nothing
  state: {ghosts.section: engineering}
  not_told: {bob: [Ghost team, took]}

- name: Masks hide ten people, and not eleven
  given: [*covert, "ghosts.size += 2", "mustered += 2"]
  run: |
    let eleven = masked(ghosts)
    suffer(ghosts, 1, shot)
    give [masked(ghosts), eleven]
  expect: [yes, no]

- name: Nothing happens until both captains have given their orders
  players: [ann, bob]
  given: [*covert, "ghosts.section = Section.quarters"]
  run: play_phase()
  answers:
    - host.contact: {speeds_matched: yes, facing_shields_down: yes}
    - bob.action: assault
    - bob.place: security
  asked: {ann: action}
  state: {watch.section: bridge}
  not_told: {ann: [First watch]}

- name: Spies see the next section, and the defender is not told
  players: [ann, bob]
  given: [*covert, "ghosts.section = Section.tube"]
  run: play_phase()
  answers:
    - host.contact: {speeds_matched: yes, facing_shields_down: yes}
    - ann.action: spy
    - bob.action: hold
  told: {ann: [First watch (20) in Bridge]}
  not_told: {bob: [Ghost team]}

- name: Spies do not see a hidden squad
  players: [ann, bob]
  given: [*covert, "ghosts.section = Section.tube", "watch.cover = 100"]
  run: scout(ghosts)
  not_told: {ann: [First watch]}

- name: The game waits for a defender whose squads all rove, so the boarders cannot tell that they do
  players: [ann, bob]
  given: [*covert, "ghosts.section = Section.quarters", "take_post(watch, Post(duty: roving))"]
  run: give_orders()
  answers:
    - ann.action: hold
  asked: {bob: carry_on}

- name: The host is asked about contact when every squad is aboard, so the defender cannot tell that they are
  players: [ann, bob]
  given: [*covert, "ghosts.section = Section.quarters"]
  run: check_contact()
  asked: {host: contact}

- name: When both declare one condition, each learns that the other has used it up
  players: [ann, bob]
  given: *covert
  run: declare_conditions(Section.mess)
  answers:
    - ann.trick: gas
    - bob.trick: gas
  told: {ann: ["Klingon defenders declared"], bob: ["Starfleet boarders declared"]}

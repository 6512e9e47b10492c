- name: The chart serves from one attacker to thirty, at any score
  run: "[attack(1, 100, 0), attack(30, 100, 0), attack(30, 1, 0)]"
  dice: [100, 100, 1]
  expect: [1, 30, 3]
  state: {"can_hurt(1, 100, 0)": yes, "can_hurt(30, -5, 0)": yes}

- name: A firefight may be thirty against thirty, or one against one
  run: "[firefight(30, 100, 0, 30, 100, 0), firefight(1, 100, 0, 1, 100, 0)]"
  dice: [1, 1, 1, 1]
  expect: [wiped_out, wiped_out]

- name: A captain's own squad is no larger than thirty
  players: [ann, bob]
  run: raise_forces()
  answers:
    - ann.ready: no
    - ann.drafts: [{name: A, commander: B, rank: C, race: human, type: military, size: 31, weapon: blades}]
      refused: "30"

- name: A shot kills half of those that it brings down, and a blow kills nobody
  given: let squad = muster(Side.boarders, Unit.exeter_401st.sheet)
  run: |
    suffer(squad, 6, shot)
    suffer(squad, 3, beaten)
  state: {squad.size: 13, squad.lost: 3, squad.wounded: 6}

- name: A single stunned trooper comes round
  players: [ann, bob]
  given: let squad = muster(Side.boarders, Unit.sappers.sheet)
  run: |
    suffer(squad, 1, knocked_out)
    come_round(squad)
  state: {squad.size: 16, squad.stunned: 0}

- name: A fight earns from no experience to five points
  players: [ann, bob]
  given: |
    let squad = muster(Side.boarders, Unit.sappers.sheet)
    squad.section = Section.mess
  run: |
    end_fight(Section.mess)
    end_fight(Section.mess)
  answers:
    - {host: -1, refused: "5"}
    - {host: 6, refused: "5"}
    - host: 0
    - host: 5
  state: {squad.experience: 5}

- name: Explosives do damage once for each ten troopers, or part of ten
  players: [ann, bob]
  given: |
    let squad = muster(Side.boarders, Unit.sappers.sheet)
    squad.section = Section.mess
    suffer(squad, 5, beaten)
  run: |
    wreck(squad)
    suffer(squad, 1, beaten)
    wreck(squad)
  dice: [1, 1, 1]
  state: {Section.mess.damage: 3}

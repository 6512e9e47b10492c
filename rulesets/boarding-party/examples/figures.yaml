# These guard the figures against a slip of the finger. If you change one on purpose, change it here too.
- name: Each ready-made squad has its size, STR, END, DEX, two to-hit scores and skills
  run: |
    {s.name: [s.size, s.str, s.end, s.dex, s.modern, s.hth] + values(s.skills)
        for side in every Side for s in ready_made(side)}
  expect:
    401st Marines: [22, 60, 70, 60, 61, 63, 45, 65]
    Andorian sappers: [16, 65, 70, 55, 55, 60, 50]
    Ghost team: [9, 60, 65, 75, 74, 70, 70, 60]
    Honour guard: [20, 70, 65, 55, 58, 62]
    First watch: [20, 65, 60, 50, 52, 50]
    Second watch: [18, 65, 60, 50, 50, 50]
    Gunners: [14, 65, 60, 50, 54, 45]
    Orion deckhands: [20, 55, 50, 55, 42, 40]

- name: Each type of group has its cost, base score and modifier, and its limits on gear, skills and squads
  run: |
    {t: [t.cost, t.base_score, t.modifier, t.most_gear, t.most_skills, t.most_squads] for t in every GroupType}
  expect:
    non_military: [1, 25, -5, 1, 1, 10]
    military: [2, 40, 0, 1, 1, 10]
    marine: [3, 50, 5, 3, 2, 10]
    special_forces: [5, 60, 10, 4, 3, 1]

- name: Each race has a modifier for shooting, and one for hand to hand
  run: "{race: [race.modern, race.hth] for race in every Race}"
  expect:
    human: [0, 0]
    andorian: [0, 5]
    vulcan: [0, 5]
    klingon: [0, 10]
    romulan: [5, 0]
    orion: [0, 0]
    gorn: [-10, 15]

- name: Gear adds firepower, protection or concealment
  run: "{item: [item.firepower, item.protection, item.concealment] for item in every Gear}"
  expect:
    security_armor: [0, 5, 0]
    night_vision: [0, 0, 0]
    space_suits: [0, 0, 0]
    explosives: [0, 0, 0]
    heavy_weapons: [5, 0, 0]
    life_sign_mask: [0, 0, 0]
    camouflage: [0, 0, 50]

- name: Weapons hold their charges, and killing uses twice as many as stunning
  run: "{weapon: weapon.power for weapon in every Weapon}"
  expect: {beam_pistol: 8, beam_rifle: 12, slug_thrower: 8, blades: 0}
  state: {power_used(kill): 2, power_used(stun): 1}

- name: Each condition has its modifier to hit
  run: "{condition: condition.modifier for condition in every Condition}"
  expect:
    {vacuum: -20, gas: -10, radiation: -5, dark: -20, defensible: -10, weightless: -15, dampening_field: 0}

- name: A larger group is easier to hit, and finds less cover
  run: "{size: [exposure(size), cover_found(size)] for size in [1, 10, 11, 20, 21, 30]}"
  expect: {1: [-5, 50], 10: [-5, 50], 11: [0, 35], 20: [0, 35], 21: [5, 25], 30: [5, 25]}

- name: Each kind of space limits the squads abreast and the size of a group
  run: "{space: [space.squads_abreast, space.largest_group] for space in every Space}"
  expect: {crawlway: [1, 10], room: [1, 30], hall: [3, 30]}

- name: The scenario has its hull, objectives, length, chance of contact and budgets
  run: "[scenario.superstructure, scenario.objectives_needed, last_phase, scenario.contact_chance]"
  expect: [10, 2, 12, 70]
  state: {Side.boarders.budget: 160, Side.defenders.budget: 185}

- name: Each face of the damage die has one harm for an ordinary section, and one for a sensitive one
  run: "{face: [damage_table(face, no), damage_table(face, yes)] for face in 1..10}"
  expect:
    1: [scorched, scorched]
    2: [scorched, scorched]
    3: [scorched, scorched]
    4: [scorched, overload]
    5: [scorched, overload]
    6: [scorched, overload]
    7: [scorched, overload]
    8: [lights_out, lights_out]
    9: [lights_out, leak]
    10: [breach, breach]

- name: A new squad is whole, in the open and untried
  given: let squad = muster(Side.boarders, Unit.sappers.sheet)
  run: "[squad.size, squad.stunned, squad.wounded, squad.lost, squad.cover, squad.experience]"
  expect: [16, 0, 0, 0, 0, 0]
  state: {Section.bridge.damage: 0, Section.bridge.beam_phases: 0, phase: 0}

- name: A life-sign mask covers ten, but not eleven
  given: let ghosts = muster(Side.boarders, Unit.ghosts.sheet)
  run: |
    mustered += 1
    ghosts.size = 10
    let ten = masked(ghosts)
    mustered += 1
    ghosts.size = 11
    give [ten, masked(ghosts)]
  expect: [yes, no]

- name: A firefight against nobody is over before it starts
  run: |
    [firefight(1, 50, 50, 0, 50, 50), firefight(0, 50, 50, 1, 50, 50), firefight(0, 50, 50, 0, 50, 50)]
  dice: []
  expect: [captured, held, wiped_out]

- name: Distance is counted in doors
  run: "[distance(Section.bridge, goal) for goal in [Section.bridge, Section.tube, Section.computer_core]]"
  expect: [0, 1, 2]

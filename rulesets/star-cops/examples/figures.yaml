# These guard the figures against a slip of the finger. If you change one on purpose, change it here too.
- name: Each ready-made officer has ten ratings, in the order of the sheet
  run: "{o: [o.ratings[a] for a in every Ability] for o in every Officer}"
  expect:
    okafor: [4, 4, 3, 2, 6, 2, 6, 5, 4, 6]
    lindqvist: [7, 6, 2, 7, 2, 6, 3, 2, 2, 5]
    rao: [3, 5, 7, 2, 2, 3, 5, 3, 7, 5]

- name: Each weapon has its damage for a margin of 6, and its bonus to hit
  run: "{w: [damage(6, w), w.to_hit] for w in every Weapon}"
  expect: {unarmed: [3, 0], knife: [6, 1], sword: [12, 2], pistol: [18, 2], laser: [24, 3], torch: [6, 1]}

- name: Each item of kit has its bonus
  run: "{item: item.bonus for item in every Item if item.bonus != {}}"
  expect:
    laptop: {computing: 1}
    medical_kit: {medical: 2}
    tool_kit: {engineering: 2}
    forensic_kit: {forensics: 3}

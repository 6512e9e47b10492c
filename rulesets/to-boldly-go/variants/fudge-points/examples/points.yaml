- name: A point buys another roll
  players: [ann]
  run: |
    make_characters(players)
    give test(ann.character, "Fitness", Good)
  dice: [0, 0, 0, 0, 1, 0, 0, 0]
  answers:
    - ann.ready_made: osei
    - ann.spend: yes
  expect: yes
  sees: {ann: {Fudge points: 1}}
- name: A player may keep the point and the failure
  players: [ann]
  given: ann.fudge_points = 1
  run: test(ready(osei, ann), "Fitness", Good)
  dice: [0, 0, 0, 0]
  answers:
    - ann.spend: no
  expect: no
  state: {ann.fudge_points: 1}
- name: The last point makes a wound a Scratch, and the next wound stands
  players: [ann]
  given: |
    let captain = ready(osei, ann)
    ann.fudge_points = 1
  run: |
    harm(captain, 9)
    harm(captain, 3)
  answers:
    - ann.spend: yes
  state: {captain.wounds: [scratch, hurt]}
- name: A new chapter brings the points back, and none are saved up
  players: [ann]
  given: ann.fudge_points = 1
  run: end_chapter()
  state: {ann.fudge_points: 2}

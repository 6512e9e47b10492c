- {name: A total of 7 heals nothing, run: healed(5), dice: [1, 1], expect: 0}
- {name: A total of 8 heals 1, run: healed(5), dice: [1, 2], expect: 1}
- {name: A total of 11 heals 1, run: healed(5), dice: [3, 3], expect: 1}
- {name: A total of 12 heals one die, run: healed(5), dice: [3, 4, 5], expect: 5}
- {name: A total of 16 heals one die, run: healed(5), dice: [5, 6, 2], expect: 2}
- {name: A total of 17 heals two dice, run: healed(5), dice: [6, 6, 4, 5], expect: 9}

- name: There is one try, and it stops at starting health
  players: [you]
  given: |
    ratings = Officer.okafor.ratings
    kit = [medical_kit]
    health = 6
  run: offer_healing()
  answers: [{you.treat: yes}]
  dice: [2, 2, 6]
  state: {health: 8}

- name: Healing may be declined
  players: [you]
  given: health = 1
  run: offer_healing()
  answers: [{you.treat: no}]
  state: {health: 1}

- name: An unhurt officer is not asked
  players: [you]
  given: clean_sheet()
  run: offer_healing()
  asked: {}

# These guard the figures against a slip of the finger. If you change one on purpose, change it here too.
- name: The steps of the night keep their places
  run: "[step.place for step in [Step.cloaking, Step.protection, Step.revenge, Step.probing, Step.hunting,
    Step.assimilation, Step.killing, Step.peeking, Step.visiting]]"
  expect: [1, 2, 3, 4, 5, 6, 7, 8, 9]

- name: The usual cast is for nine seats to 32
  run: "[count(usual_cast(9)), count(usual_cast(32))]"
  expect: [9, 32]

- name: There is no usual cast for eight
  run: usual_cast(8)
  error: "9"

- name: The Queen is told her first three nights
  players: [ann, bob]
  run: hand_out([queen, starfleet])
  told: {ann: ["on nights 2, 5, 8 and so on"]}

- name: The cast is announced with a count only where a role is repeated
  players: [ann]
  run: announce_cast([queen, troi, troi])
  told: {ann: [Counselor Troi (2), Borg Queen]}
  not_told: {ann: ["(1)"]}

- name: The host sees no record of wounds, saves or spent powers until there are some
  players: [ann, bob]
  run: hand_out([troi, queen])
  not_told: {host: [Spare lives lost, Doctors have saved, Powers spent]}

- name: The host sees the first wound, save and spent power
  players: [ann, bob]
  given: hand_out([first(role for role in every Role if role.spare_lives > 0), mccoy])
  run: |
    ann.wounds = 1
    bob.saved = [ann]
    bob.spent = [Power.peek]
  sees: {host: {Spare lives lost: {ann: 1}, Doctors have saved: {bob: [ann]}, Powers spent: {bob: [peek]}}}

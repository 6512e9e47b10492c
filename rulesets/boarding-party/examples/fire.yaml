- name: The sample unit inflicts 15 on a hit, and the target does not roll
  run: attack(22, 61, 60)
  dice: [61]
  expect: 15

- name: A miss that is not dodged inflicts half, rounded down
  run: attack(22, 61, 60)
  dice: [62, 61]
  expect: 7

- name: A score of 90 reads the column 81-90
  run: "[boarding_chart(10, 81), boarding_chart(10, 90), boarding_chart(10, 91)]"
  expect: [9, 9, 10]

- name: A score above 100 always hits, and reads the last column
  run: attack(22, 130, 60)
  dice: [100]
  expect: 22

- name: A score below 1 always misses, and reads the first column
  run: attack(22, -5, 60)
  dice: [1, 100]
  expect: 1

- name: The chart has no row for 31 attackers
  run: attack(31, 61, 60)
  error: "31"

- name: Boarders who outlast the defenders capture the section
  run: firefight(22, 61, 60, 10, 50, 50)
  dice: [1, 1]
  expect: captured

- name: Defenders who outlast the boarders hold it
  run: firefight(7, 50, 50, 20, 50, 50)
  dice: [1, 1]
  expect: held

- name: Fire is simultaneous, so both sides can be wiped out
  run: firefight(10, 100, 50, 10, 100, 50)
  dice: [1, 1]
  expect: wiped_out

- name: The survivors fight on, reading a lower row
  run: firefight(10, 50, 50, 8, 50, 50)  # 10 against 8, then 6 against 3, then 4 against 0
  dice: [1, 1, 1, 1]
  expect: captured

- name: Two lone novices cannot hurt each other
  run: firefight(1, 40, 50, 1, 40, 50)
  expect: stalemate

- name: It is no stalemate while one side can hurt the other
  run: firefight(1, 40, 50, 1, 41, 50)
  dice: [1, 41]
  expect: held

- name: A group that always misses can still hurt, if half its figure is a casualty
  run: "[can_hurt(14, 0, 99), can_hurt(15, 0, 99)]"
  expect: [no, yes]

- name: An empty section is captured without a shot
  run: firefight(7, 50, 50, 0, 50, 50)
  expect: captured

# A lone fighter's hit fells one and a miss none. Of the 100 - 16 rounds in 100 that end the duel,
# 36 are hits by both, and 24 by each alone.
- name: The odds of a duel
  odds: firefight(1, 60, 50, 1, 60, 50)
  expect: {captured: 2/7, held: 2/7, wiped_out: 3/7}

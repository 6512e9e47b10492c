- name: A miss is halved, and halved again by a dodge
  run: attack(22, 61, 60)
  dice: [80, 10]
  expect: 3

- name: A roll equal to DEX dodges
  run: attack(22, 61, 60)
  dice: [62, 60]
  expect: 3

- name: Groups that always miss and always dodge are in a stalemate
  run: firefight(30, 0, 100, 30, 0, 100)
  expect: stalemate

# It hits 61 times in 100. Of the 39 misses, the target dodges 60%.
- name: The odds of the sample unit's attack
  odds: attack(22, 61, 60)
  expect: {15: 61%, 7: 15.6%, 3: 23.4%}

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

- name: With no hope of a hit, it takes a chart value of 2 to hurt, or 4 against a certain dodge
  run: |
    [can_hurt(4, 1, 100), can_hurt(5, 1, 100), can_hurt(14, 0, 99), can_hurt(15, 0, 99), can_hurt(15, 0, 0),
     can_hurt(30, 0, 100)]
  expect: [no, yes, no, yes, yes, no]

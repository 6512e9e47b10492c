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

- name: A miss is halved only once, however well the target rolls
  run: attack(22, 61, 60)
  dice: [80, 10]
  expect: 7

- name: A hit does no more than before
  run: attack(22, 61, 60)
  dice: [61]
  expect: 15

- name: Perfect DEX no longer makes a stalemate
  run: firefight(15, 0, 100, 1, 0, 100)
  dice: [50, 1, 50, 1]
  expect: captured

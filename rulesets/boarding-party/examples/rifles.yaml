- name: A rifle is worth one point
  run: rifle_bonus
  expect: 1

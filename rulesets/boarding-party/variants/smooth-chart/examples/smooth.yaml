- name: Thirty attackers at 85 inflict 27, where the printed chart has 28
  run: boarding_chart(30, 85)
  expect: 27

- name: Every cell follows the formula
  run: |
    all(boarding_chart(attackers, column * 10) == attackers * column / 10 rounded to nearest
        for attackers in 1..30 for column in 1..10)
  expect: yes

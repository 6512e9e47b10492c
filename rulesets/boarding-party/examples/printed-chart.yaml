- name: The chart is used as printed, where it strays from its formula too
  run: |
    [boarding_chart(23, 80), boarding_chart(25, 10), boarding_chart(26, 10), boarding_chart(26, 90),
     boarding_chart(27, 10), boarding_chart(27, 90), boarding_chart(28, 70), boarding_chart(28, 80),
     boarding_chart(28, 90), boarding_chart(29, 80), boarding_chart(29, 90), boarding_chart(30, 90)]
  expect: [19, 2, 2, 24, 2, 25, 19, 23, 26, 24, 27, 28]

- name: Only those twelve cells stray
  run: |
    count([column for attackers in 1..30 for column in 1..10
        if boarding_chart(attackers, column * 10) != attackers * column / 10 rounded to nearest])
  expect: 12

- name: Each column of the chart adds up as printed
  run: "[sum(boarding_chart(attackers, column * 10) for attackers in 1..30) for column in 1..10]"
  expect: [45, 93, 141, 186, 240, 279, 326, 375, 425, 465]

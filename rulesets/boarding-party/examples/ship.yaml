- name: Sections are half the superstructure, rounded down, and at least one
  run: "[sections(26), sections(7), sections(2), sections(1), sections(0)]"
  expect: [13, 3, 1, 1, 1]

- name: With sensors and communications, security intercepts on 85 or less
  run: "[intercepts(yes, yes), intercepts(yes, yes)]"
  dice: [85, 86]
  expect: [yes, no]

- name: With only one of them, or neither, it needs 50 or less
  run: "[intercepts(yes, no), intercepts(no, yes), intercepts(no, no), intercepts(no, no)]"
  dice: [51, 51, 51, 50]
  expect: [no, no, no, yes]

- name: The sections are drawn where they were laid out
  run: "[sum(s.x for s in every Section), sum(s.y for s in every Section)]"
  expect: [19.5, 15]

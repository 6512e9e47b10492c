- name: Status of 0 keeps the job and brings no complaint
  players: [you]
  run: 'close_case(Ending(title: "Solved", solved: yes)).solved'
  expect: yes
  not_told: {you: [complaint, The End]}

- name: Status below 0 turns a solved case into a failure
  players: [you]
  given: change_status(-1, 0)
  run: 'close_case(Ending(title: "Solved", solved: yes))'
  expect: {title: Dismissed, solved: no}
  told: {you: [The End]}

- name: A Russian complaint is no failure
  players: [you]
  given: change_status(0, -1)
  run: 'close_case(Ending(title: "Solved", solved: yes)).solved'
  expect: yes
  told: {you: [letter of complaint]}

- name: A fresh attempt keeps only the clues brought from an earlier adventure
  set: {carried: [K]}
  given: tick(B, -30)
  run: clean_sheet()
  state: {clues: {K: 10}}

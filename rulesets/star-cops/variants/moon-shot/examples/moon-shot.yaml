- name: Both clues together bring a confession
  players: [you]
  dice: [3, 3]
  answers:
    - you: Dr Ada Okafor, once a police surgeon
    - you: Examine the case
    - you: Question the cleaner
    - you: Accuse Mr Pell
  told: {you: [turns 20 into 23]}
  expect: Holed out

- name: Katya's friendship carries over from Dead Air, and saves an hour
  players: [you]
  set: {carried: [K]}
  answers:
    - you: Dr Ada Okafor, once a police surgeon
    - you: Question the cleaner
  told: {you: [turns 6 into 16]}
  state: {hours_left: 3, russian_status: 1}

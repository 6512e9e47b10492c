- name: A Good painter who rolls +1 paints a Great picture
  run: perform(Good)
  dice: [1, 0, 1, -1]
  expect: Great
- name: A Good painter who rolls -3 paints a Poor one
  run: perform(Good)
  dice: [-1, -1, 0, -1]
  expect: Poor
- name: Results go on above Superb
  run: perform(Superb)
  dice: [1, 1, 0, 0]
  expect: Superb+2
- name: Results go on below Terrible
  run: perform(Poor)
  dice: [-1, -1, 0, 0]
  expect: Terrible-1
- name: 1dRPS is one game
  set: {dice_method: 1dRPS}
  run: perform(Good)
  dice: [-1]
  expect: Fair
- name: 4dRPS is four games
  set: {dice_method: 4dRPS}
  run: perform(Fair)
  dice: [1, 1, 1, 1]
  expect: Superb+1
- name: Equalling the difficulty succeeds
  run: succeeds(Fair, Good)
  dice: [1, 0, 0, 0]
  expect: yes
- name: One level short fails
  run: succeeds(Fair, Good)
  dice: [1, -1, 0, 0]
  expect: no
- name: Playing tongo while matching wits with Quark costs a level
  run: succeeds(Good, Good, 2)
  dice: [0, 0, 0, 0]
  expect: no
- name: Three things at once cost two levels and no more
  run: succeeds(Great, Fair, 3)
  dice: [0, 0, 0, 0]
  expect: yes
- name: A roll needs an action
  run: succeeds(Good, Good, 0)
  error: A roll is for one action or more.
- name: The degree is the distance from the difficulty
  run: "[degree(Superb, Fair), degree(Fair, Fair), degree(Poor, Good)]"
  expect: [3, 0, -3]
- name: An opposed roll gives the lead
  run: opposed(Good, Great)
  dice: [1, 1, 0, 0, 0, 0, 0, -1]
  expect: 2

- name: Four Fudge dice make a bell curve around the trait
  odds: perform(Fair)
  expect:
    Terrible-1: 1/81
    Terrible: 4/81
    Poor: 10/81
    Mediocre: 16/81
    Fair: 19/81
    Good: 16/81
    Great: 10/81
    Superb: 4/81
    Superb+1: 1/81

- name: Four games of rock-paper-scissors reach one level up as often as the dice do
  set: {dice_method: 4dRPS}
  odds: succeeds(Good, Great)
  expect: {yes: 31/81, no: 50/81}

- name: A Fair skill earns a check on -2 or less
  odds: earns_check(Fair)
  expect: {yes: 5/27, no: 22/27}

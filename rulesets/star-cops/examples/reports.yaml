- name: A round is reported as a hit, a wound or neither
  run: "[blow(Round(10, 1, 0)), blow(Round(8, 0, 1)), blow(Round(9, 0, 0))]"
  expect: [you hit for 1, you are hit for 1, no harm done]

- name: A modifier is written with its sign, and none is +0
  run: "[signed(-1), signed(0), signed(1)]"
  expect: ["-1", "+0", "+1"]

- name: A clue is announced when it is first ticked, and not again
  players: [you]
  run: |
    tick(A, 1)
    tick(A, 2)
  told: {you: ["Clue A ticked (+1)"]}
  not_told: {you: ["ticked (+2)"]}

- name: A change of one in either status is announced, and no change is not
  players: [you]
  run: |
    change_status(1, 0)
    change_status(0, 1)
  told: {you: ["[Star Cop status +1]", "[Russian status +1]"]}
  not_told: {you: ["status +0"]}

- name: An item is gained once, and lost only if it is held
  players: [you]
  run: |
    gain(laptop)
    gain(laptop)
    lose(Item.torch)
  state: {kit: [laptop]}
  not_told: {you: [Lost]}

- name: A new attempt starts from nothing
  players: [you]
  given: |
    status = 3
    russian_status = 3
    hours_left = 3
  run: clean_sheet()
  state: {status: 0, russian_status: 0, hours_left: 0}

- name: An officer who is not yet made has no health, status or time
  run: "[health, status, russian_status, hours_left]"
  expect: [0, 0, 0, 0]

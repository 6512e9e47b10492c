- name: An Engineering total of 13 falls in the band 12 to 15, and turns to 109
  players: [you]
  given: |
    ratings[engineering] = 7
  run: way_on(Paragraph[36]).key
  dice: [2, 4]
  expect: 109

- name: The bands meet at 12 and at 16
  players: [you]
  run: "[Paragraph[36].check.bands(total).key for total in [11, 12, 15, 16]]"
  expect: [233, 109, 109, 56]

- name: A ticked letter adds its modifier to the paragraph's number
  players: [you]
  given: |
    tick(B, 30)
  run: turn_to(Paragraph[164]).key
  expect: 194

- name: Two ticked letters are added together
  players: [you]
  given: |
    tick(B, 30)
    tick(T, 10)
  run: turn_to(Paragraph[164]).key
  expect: 204

- name: A letter that is not beside the paragraph does nothing
  players: [you]
  given: |
    tick(C, 2)
  run: turn_to(Paragraph[164]).key
  expect: 164

- name: The paragraph that a jump reaches is judged the same way
  players: [you]
  given: |
    tick(S, 106)
    tick(B, 30)
  run: turn_to(Paragraph[58]).key
  expect: 194

- name: One hour is still time
  players: [you]
  given: |
    hours_left = 1
  run: turn_to(Paragraph[25]).key
  expect: 25

- name: A fight with a limit stops after that round
  players: [you]
  given: |
    ratings = Officer.okafor.ratings
    kit = Officer.okafor.kit
    clean_sheet()
  run: way_on(Paragraph[77]).key
  dice: [3, 3, 3, 3, 3, 3, 3, 3]
  answers:
    - you: Fight on
    - you: Fight on
    - you: Fight on
  expect: 79
  state: {health: 8}

- name: The officer may break away from some fights
  players: [you]
  given: |
    ratings = Officer.okafor.ratings
    kit = Officer.okafor.kit
    clean_sheet()
  run: way_on(Paragraph[77]).key
  dice: [1, 1]
  answers:
    - you: Break away
  expect: 25
  state: {health: 6}

- name: The torch adds 1 to a Physical check, even at Physical 10
  players: [you]
  given: |
    ratings[physical] = 10
    kit = [Item.torch]
  run: play_check(Paragraph[141].check)
  dice: [1, 2]
  told: {you: ["Physical check: 3 on the dice + 11 = 14"]}

- name: A ranged fight uses Reflexes and the paragraph's modifier
  players: [you]
  given: |
    ratings = Officer.rao.ratings
    kit = Officer.rao.kit
    clean_sheet()
    gain(cutter)
  run: way_on(Paragraph[190]).key
  dice: [3, 3]
  expect: 198
  told: {you: ["Reflexes 7, health 8, laser", "13 against 9: you hit for 16"]}

- name: A tumble costs an item, but never the suit
  players: [you]
  given: |
    ratings = Officer.rao.ratings
    kit = Officer.rao.kit
    clean_sheet()
    kit = [space_suit, tool_kit, laptop]
  run: read(Paragraph[125])
  state: {kit: [space_suit, laptop]}

- name: The Director lends her key to an officer whom the crew like
  players: [you]
  given: |
    russian_status = 2
  run: read(Paragraph[103])
  state: {kit: [pass_key]}

- name: She keeps it from one whom they hardly know
  players: [you]
  given: |
    russian_status = 1
  run: read(Paragraph[103])
  state: {kit: []}

- name: The sheet shows the reader's own notes
  players: [you]
  given: |
    ratings = Officer.okafor.ratings
    kit = Officer.okafor.kit
    clean_sheet()
    read(turn_to(Paragraph[14]))
    notes = []
    tick(B, 30)
  run: adventure(Paragraph[25])
  answers:
    - you: Write a note
    - you.note: "  "
    - you: Write a note
    - you.note: Why a mitten?
  asked: {you: choice}
  sees:
    you: {Health: 8 of 8, Hours left: 8, Clues: [B +30], Notes: ["Why a mitten?"]}

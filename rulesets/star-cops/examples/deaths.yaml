# The ways to be killed in Dead Air.

- name: Shot at the ferry's hatch
  players: [you]
  dice: [4, 4, 1, 1]
  answers:
    - you: Dr Ada Okafor, once a police surgeon
    - you: Call Spring back and ask what he would do
    - you: Leave it to Kenzy
    - you: Say you are sorry and ask her leave to look round
    - you: Say that it was a routine visit
    - you: Call the crew together and give your verdict
    - you: Accuse Yuri Maslov
    - you: Bluff
    - you: Go straight after him
    - you: Fight it out from cover
    - you: Close the book
  expect: Killed at the hatch
  state: {health: 0}

- name: Caught by the loading arm
  players: [you]
  dice: [4, 4, 1, 1]
  answers:
    - you: Dr Ada Okafor, once a police surgeon
    - you: Call Spring back and ask what he would do
    - you: Leave it to Kenzy
    - you: Say you are sorry and ask her leave to look round
    - you: Play him the message
    - you: Get into the cargo hold
    - you: Force the hatch
    - you: Throw things at its camera
    - you: Close the book
  expect: Killed in the hold

- name: Beaten by Dudko
  players: [you]
  dice: [1, 1, 1, 1, 1, 1]
  answers:
    - you: Meera Rao, once a fraud investigator
    - you: Call Spring back and ask what he would do
    - you: Leave it to Kenzy
    - you: Say you are sorry and ask her leave to look round
    - you: Say that it was a routine visit
    - you: Look for Dudko in the air plant
    - you: Feel your way in
    - you: Arrest him
    - you: Fight on
    - you: Close the book
  expect: Killed in the air plant

- name: A wound outside a fight can kill, before any healing
  players: [you]
  given: |
    ratings = Officer.okafor.ratings
    kit = Officer.okafor.kit
    clean_sheet()
    health = 6
  run: adventure(Paragraph[213]).title
  dice: [6]
  expect: Killed on duty

- name: With a second wind, only the second fatal wound kills
  players: [you]
  given: |
    ratings = Officer.okafor.ratings
    kit = Officer.okafor.kit
    clean_sheet()
  run: |
    injure(8)
    let spared = health
    injure(1)
    give [spared, health]
  with: [second-wind]
  expect: [1, 0]

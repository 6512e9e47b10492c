# The figures of Dead Air, by paragraph. They give the mystery away.
- name: Dead Air spends the hours of its clock
  run: "{p.key: p.hours for p in every Paragraph if p.hours != 0}"
  expect:
    {26: 1, 30: 1, 35: 1, 49: 1, 50: 1, 69: 1, 70: 1, 71: 1, 86: 1, 90: 1, 105: 1, 99: -2, 110: 1, 140: 1,
     118: 1, 120: 1, 123: 1, 127: 1, 130: 1, 137: 1, 150: 1, 154: 1}
  state: {"Paragraph[14].clock": 8}

- name: Dead Air raises and lowers Star Cop status
  run: "{p.key: p.status for p in every Paragraph if p.status != 0}"
  expect:
    {8: -1, 16: 1, 27: -1, 56: 1, 42: 1, 53: 1, 57: -1, 66: 1, 76: 1, 78: 1, 83: 1, 87: -1, 85: 1, 96: 1,
     113: 1, 127: -2, 129: 1, 146: 1, 214: 1, 216: 1, 151: 1, 155: -1, 158: -1, 171: -2, 172: -2, 193: -2,
     195: -2, 177: -1, 207: -1, 208: -1, 206: 1, 200: 1, 202: 1, 187: -3, 197: 1, 222: 1, 223: 2, 232: -2}

- name: Dead Air raises and lowers Russian status
  run: "{p.key: p.russian for p in every Paragraph if p.russian != 0}"
  expect:
    {11: 1, 12: -1, 15: 1, 16: -1, 19: 1, 69: -1, 81: 1, 83: -1, 95: 1, 96: -2, 100: -1, 104: 1, 112: -1,
     141: -1, 153: -1, 171: -2, 172: -1, 193: -1, 195: -1, 223: -3, 224: 2, 232: -2, 237: -1}

- name: Each clue is worth the same wherever it is ticked
  run: "{letter: modifiers_of(letter) for letter in every Letter if modifiers_of(letter) != []}"
  expect: {A: [1], B: [30], C: [2], E: [1], G: [1], K: [10], S: [1], T: [10], W: [1], X: [1]}

- name: Dead Air's accidents do their injuries
  run: '{p.key: "{p.injury}" for p in every Paragraph if "{p.injury}" != "0"}'
  expect: {12: 1, 233: 1, 74: 2, 125: 1, 212: 1, 213: 1d6, 201: 1, 196: 1d6}

- name: Each foe has a Fighting Score, health, a modifier and perhaps a limit on rounds
  run: |
    {p.key: [p.fight.score, p.fight.health, p.fight.modifier, p.fight.limit.rounds otherwise 0]
        for p in every Paragraph if p.fight != nothing}
  expect: {77: [12, 5, 1, 4], 144: [9, 3, 1, 0], 190: [9, 4, -1, 3], 192: [11, 6, 0, 0]}

- name: Only a few checks have a modifier
  run: "{p.key: p.check.modifier for p in every Paragraph if p.check != nothing and p.check.modifier != 0}"
  expect: {119: 2, 203: 2}

- name: A paragraph's note is copied down once
  players: [you]
  given: |
    let noted = first(p for p in every Paragraph if p.note != "")
  run: |
    read(noted)
    read(noted)
    give notes == [noted.note]
  expect: yes

- name: A scratch of one point is reported
  players: [you]
  given: health = 5
  run: read(Paragraph[12])
  told: {you: ["You are hurt for 1. Health: 4"]}

- name: Clues that lead on from a paragraph do not count as a loop
  run: "[loops(Paragraph[164], {B: 30}), loops(Paragraph[164], {B: 0}), loops(Paragraph[164], {})]"
  expect: [no, yes, no]

- name: Medical 5 heals something unless both dice show 1
  odds: healed(5) > 0
  expect: {yes: 35/36, no: 1/36}

# Of the 30 rolls that are not a tie, the 15 above 7 win.
- name: With one health each, a score 7 below the foe's is an even fight
  odds: fight(5, 1, unarmed, 12, 1, unarmed)
  expect: {0: 1/2, 1: 1/2}

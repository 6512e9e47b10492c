- name: Bots finish a game with the printed cast and the Secret Role
  players: 32
  bots: all
  seed: 1
  sees: {everyone: {Time: Game over}}

- name: A bot votes for an enemy whom it has seen, even a false one
  players: [ann, bob, cat, dan]
  given: |
    hand_out([troi, commander, starfleet, data])
    night = 1
  run: |
    play_night()
    give suspect(ann, others(ann))
  answers:
    - ann.peek: cat
    - bob.kill: nothing
    - bob.cloak: cat
    - bob.disguise: queen
    - everyone: nothing
  seed: 1
  expect: cat

- name: A Romulan bot spares its crew and the Cardassian
  players: [ann, bob, cat, dan]
  given: hand_out([tamolak, romulan, cardassian, data])
  run: bot_target(ann)
  seed: 1
  expect: dan

- name: A Starfleet bot spares one who voted against a Romulan
  players: [ann, bob, cat, dan]
  given: hand_out([starfleet, starfleet, romulan, cardassian])
  run: |
    play_day()
    give bot_target(ann)
  answers:
    - bob.vote: cat
    - everyone: nothing
  seed: 1
  expect: dan

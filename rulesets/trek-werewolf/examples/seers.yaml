- name: A seer learns a role, and nobody else does
  players: [ann, bob, cat]
  given: |
    hand_out([troi, queen, starfleet])
    night = 1
  run: play_night()
  answers:
    - ann.peek: bob
    - everyone: nothing
  told: {ann: [bob is Borg Queen]}
  not_told: {bob: [peek], cat: [peek, Borg Queen]}

- name: A seer who dies tonight still peeks
  players: [ann, bob]
  given: |
    hand_out([troi, tamolak])
    night = 1
  run: play_night()
  answers:
    - ann.peek: bob
    - bob.kill: ann
  state: {ann.alive: no}
  told: {ann: [bob is Commander Tamolak]}

- name: A seer sees a drone and the former role, but not until the night after
  players: [ann, bob, cat]
  given: |
    hand_out([troi, queen, starfleet])
    night = 2
  run: |
    for n in 2..3:
        night = n
        play_night()
  answers:
    - ann.peek: cat
    - bob.assimilate: cat
    - everyone: nothing
    - ann.peek: cat
    - everyone: nothing
  told:
    ann:
      - "Night 2: ann sees that cat is Starfleet Officer"
      - "Night 3: ann sees that cat is a Borg drone, formerly Starfleet Officer"

- name: Riker learns Kes's role and all her results, tonight's and false ones too, and she is not told
  players: [ann, bob, cat, dan]
  given: hand_out([riker, kes, commander, data])
  run: |
    for n in 0..1:
        night = n
        play_night()
  answers:
    - bob.peek: cat
    - cat.cloak: cat
    - cat.disguise: picard
    - everyone: nothing
    - ann.visit: bob
    - bob.peek: dan
    - everyone: nothing
  told: {ann: [bob is Kes, cat is Captain Picard, dan is Data]}
  not_told: {bob: [visit, Riker]}

- name: A visit succeeds only once, and brings no later results
  players: [ann, bob, cat]
  given: |
    hand_out([kirk, troi, data])
    night = 1
  run: |
    for n in 1..2:
        night = n
        play_night()
  answers:
    - ann.visit: bob
    - everyone: nothing
    - ann.hunch: bob
    - bob.peek: cat
    - everyone: nothing
  told: {ann: [bob is Counselor Troi]}
  not_told: {ann: [Data]}
  asked: {}

- name: A visit that fails does not spend the power
  players: [ann, bob]
  given: |
    hand_out([riker, data])
    night = 1
  run: |
    for n in 1..2:
        night = n
        play_night()
  answers:
    - ann.visit: bob
    - everyone: nothing
  told: {ann: [learns nothing about bob], host: [does not have a female role]}
  not_told: {ann: [Data]}
  asked: {ann: visit, bob: hunch}

- name: A visit to the Queen fails
  players: [ann, bob]
  given: |
    hand_out([riker, queen])
    night = 1
  run: play_night()
  answers:
    - ann.visit: bob
    - everyone: nothing
  told: {ann: [learns nothing about bob]}
  not_told: {ann: [Borg Queen]}

- name: The Commander gives away her disguises, but not her crew or its kill
  players: [ann, bob, cat, dan]
  given: |
    hand_out([kirk, commander, romulan, data])
    night = 1
  run: play_night()
  answers:
    - ann.visit: bob
    - bob.kill: dan
    - bob.cloak: bob
    - bob.disguise: troi
    - everyone: nothing
  told: {ann: [bob is Romulan Commander, seers will see bob as Counselor Troi]}
  not_told: {ann: [killing, "Romulans: "]}

- name: Riker and Kirk each have their own success
  players: [ann, bob, cat]
  given: |
    hand_out([riker, kirk, troi])
    night = 1
  run: play_night()
  answers:
    - ann.visit: cat
    - bob.visit: cat
    - everyone: nothing
  told: {ann: [cat is Counselor Troi], bob: [cat is Counselor Troi]}

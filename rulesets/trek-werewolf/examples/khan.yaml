- name: Khan peeks and shoots on one night, kills Kirk, and leaves as a winner
  players: [ann, bob, cat]
  given: |
    hand_out([khan, kirk, troi])
    night = 1
  run: play_night()
  answers:
    - ann.peek: cat
    - ann.shot: bob
    - everyone: nothing
  state: {living(): [cat], ann.outcome: won}
  told:
    ann: [cat is Counselor Troi]
    everyone: ["ann has left the game, and was Khan", bob is dead, ann has won alone]

- name: Protection does not save Kirk from Khan
  players: [ann, bob, cat, dan]
  given: |
    hand_out([khan, kirk, mccoy, hologram])
    night = 1
  run: play_night()
  answers:
    - ann.peek: nothing
    - ann.shot: bob
    - cat.protect: bob
    - dan.protect: bob
    - everyone: nothing
  state: {bob.alive: no, cat.saved: []}

- name: Assimilation does not save Kirk from Khan
  players: [ann, bob, cat]
  given: |
    hand_out([khan, kirk, queen])
    night = 2
  run: play_night()
  answers:
    - ann.peek: nothing
    - ann.shot: bob
    - cat.assimilate: bob
    - everyone: nothing
  state: {bob.alive: no, bob.borg: no}

- name: All else that is aimed at Khan fails when he finds Kirk
  players: [ann, bob, cat, dan, eve, fay]
  given: |
    hand_out([khan, kirk, queen, tamolak, spock, troi])
    night = 2
  run: play_night()
  answers:
    - ann.peek: nothing
    - ann.shot: bob
    - cat.assimilate: ann
    - dan.kill: ann
    - eve.probe: ann
    - fay.peek: ann
    - everyone: nothing
  state: {ann.outcome: won, ann.borg: no, eve.alive: yes}
  told:
    eve: [learns nothing about ann]
    fay: [learns nothing about ann]
    host: ["in vain: ann is already out of the game"]

- name: Kirk's visit goes ahead on the night that Khan finds him
  players: [ann, bob, cat]
  given: |
    hand_out([khan, kirk, troi])
    night = 1
  run: play_night()
  answers:
    - ann.peek: nothing
    - ann.shot: bob
    - bob.visit: cat
    - everyone: nothing
  told: {bob: [cat is Counselor Troi]}

- name: A shot at anyone else kills both
  players: [ann, bob, cat]
  given: |
    hand_out([khan, starfleet, data])
    night = 1
  run: play_night()
  answers:
    - ann.peek: nothing
    - ann.shot: bob
    - everyone: nothing
  state: {living(): [cat], ann.outcome: nothing}
  told: {everyone: [ann is dead]}

- name: Protection does not save Khan from his mistake
  players: [ann, bob, cat]
  given: |
    hand_out([khan, starfleet, mccoy])
    night = 1
  run: play_night()
  answers:
    - ann.peek: nothing
    - ann.shot: bob
    - cat.protect: ann
    - everyone: nothing
  state: {ann.alive: no, cat.saved: []}

- name: By a setting, a stray shot harms only Khan
  set: {stray_shot_kills: no}
  players: [ann, bob]
  given: |
    hand_out([khan, starfleet])
    night = 1
  run: play_night()
  answers:
    - ann.peek: nothing
    - ann.shot: bob
    - everyone: nothing
  state: {living(): [bob]}

- name: The cloak does not turn Khan's shot
  players: [ann, bob, cat]
  given: |
    hand_out([khan, kirk, commander])
    night = 1
  run: play_night()
  answers:
    - ann.peek: bob
    - ann.shot: bob
    - cat.kill: nothing
    - cat.cloak: bob
    - cat.disguise: data
    - everyone: nothing
  state: {ann.outcome: won}

- name: Assimilation saves Khan from his mistake, but the shot is spent
  players: [ann, bob, cat]
  given: |
    hand_out([khan, starfleet, queen])
    night = 2
  run: |
    for n in 2..3:
        night = n
        play_night()
  answers:
    - ann.peek: nothing
    - ann.shot: bob
    - cat.assimilate: ann
    - everyone: nothing
    - ann.peek: nothing
  state: {living(): [ann, cat], ann.borg: yes}
  asked: {cat: hunch}

- name: An assimilated Khan kills Kirk and leaves, but does not win
  players: [ann, bob, cat]
  given: |
    hand_out([khan, kirk, queen])
    night = 1
    ann.borg = yes
  run: |
    play_night()
    give finish()
  answers:
    - ann.peek: nothing
    - ann.shot: bob
    - everyone: nothing
  expect: borg
  state: {living(): [cat], ann.outcome: drew}
  not_told: {everyone: [won alone]}

- name: Picard does not catch an assimilated Khan who has left
  players: [ann, bob, cat, dan]
  given: |
    hand_out([khan, kirk, queen, picard])
    night = 1
    ann.borg = yes
  run: play_night()
  answers:
    - ann.peek: nothing
    - ann.shot: bob
    - dan.hunt: cat
    - everyone: nothing
  told: {everyone: [ann has left the game, cat is dead]}
  not_told: {host: [ann is to die]}

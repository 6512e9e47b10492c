- name: The leader's kill is revealed at dawn, without its cause
  players: [ann, bob, cat, dan]
  given: |
    hand_out([tamolak, romulan, troi, starfleet])
    night = 1
  run: play_night()
  answers:
    - ann.kill: cat
    - everyone: nothing
  state: {living(): [ann, bob, dan]}
  told:
    everyone: ["cat is dead, and was Counselor Troi."]
    host: [cat is to die of the Romulan kill]
  not_told: {everyone: [is to die of], dan: [orders the killing]}
  sees: {dan: {Out: {cat: Counselor Troi}}}

- name: The dead can be neither asked nor chosen
  players: [ann, bob, cat]
  given: |
    hand_out([tamolak, troi, starfleet])
    night = 1
  run: |
    for n in 1..2:
        night = n
        play_night()
  answers:
    - ann.kill: bob
    - everyone: nothing
    - ann.kill: bob
      refused: is not one of the options
  asked: {ann: kill, cat: hunch}

- name: Protection stops a kill, and only the host knows
  players: [ann, bob, cat]
  given: |
    hand_out([tamolak, mccoy, starfleet])
    night = 1
  run: play_night()
  answers:
    - ann.kill: cat
    - bob.protect: cat
    - everyone: nothing
  state: {cat.alive: yes, bob.saved: [cat]}
  told: {everyone: [nobody has died], host: ["cat survives the Romulan kill: protected by bob"]}
  not_told: {everyone: [survives], ann: [protect], cat: [protect]}

- name: McCoy may choose someone he has saved, and it does nothing
  players: [ann, bob, cat]
  given: |
    hand_out([tamolak, mccoy, starfleet])
    night = 1
  run: |
    for n in 1..2:
        night = n
        play_night()
  answers:
    - ann.kill: cat
    - bob.protect: cat
    - everyone: nothing
    - ann.kill: cat
    - bob.protect: cat
    - everyone: nothing
  state: {cat.alive: no}
  told: {host: [saved them once already]}
  not_told: {bob: [already]}

- name: A protection that was not needed is not a save
  players: [ann, bob, cat]
  given: |
    hand_out([tamolak, mccoy, starfleet])
    night = 1
  run: |
    for n in 1..2:
        night = n
        play_night()
  answers:
    - ann.kill: nothing
    - bob.protect: cat
    - everyone: nothing
    - ann.kill: cat
    - bob.protect: cat
    - everyone: nothing
  state: {cat.alive: yes}

- name: Protection lasts one night
  players: [ann, bob, cat]
  given: |
    hand_out([tamolak, mccoy, starfleet])
    night = 1
  run: |
    for n in 1..2:
        night = n
        play_night()
  answers:
    - ann.kill: nothing
    - bob.protect: cat
    - everyone: nothing
    - ann.kill: cat
    - everyone: nothing
  state: {cat.alive: no}

- name: A doctor who dies tonight still protects
  players: [ann, bob, cat, dan]
  given: |
    hand_out([tamolak, mccoy, khan, starfleet])
    night = 1
  run: play_night()
  answers:
    - ann.kill: bob
    - bob.protect: dan
    - cat.peek: nothing
    - cat.shot: dan
    - everyone: nothing
  state: {living(): [ann, dan]}

- name: A patient survives any number of ordinary kills in one night
  players: [ann, bob, cat, dan]
  given: |
    hand_out([tamolak, mccoy, khan, starfleet])
    night = 1
  run: play_night()
  answers:
    - ann.kill: dan
    - bob.protect: dan
    - cat.peek: nothing
    - cat.shot: dan
    - everyone: nothing
  state: {dan.alive: yes}

- name: A save by both doctors counts for both
  players: [ann, bob, cat, dan]
  given: |
    hand_out([tamolak, mccoy, hologram, starfleet])
    night = 1
  run: play_night()
  answers:
    - ann.kill: dan
    - bob.protect: dan
    - cat.protect: dan
    - everyone: nothing
  state: {dan.alive: yes, bob.saved: [dan], cat.saved: [dan]}

- name: The hologram keeps his protection until he uses it, and then it is spent, needed or not
  players: [ann, bob, cat]
  given: |
    hand_out([tamolak, hologram, starfleet])
    night = 1
  run: |
    for n in 1..3:
        night = n
        play_night()
  answers:
    - everyone: nothing
    - bob.protect: cat
    - everyone: nothing
  asked: {ann: kill, bob: hunch, cat: hunch}
  state: {night: 3}

- name: The hologram can save someone whom McCoy no longer can
  players: [ann, bob, cat, dan]
  given: |
    hand_out([tamolak, mccoy, hologram, starfleet])
    night = 1
    bob.saved = [dan]
  run: play_night()
  answers:
    - ann.kill: dan
    - bob.protect: dan
    - cat.protect: dan
    - everyone: nothing
  state: {dan.alive: yes, dan.doctors: [cat]}

- name: McCoy kills the Red Shirt
  players: [ann, bob]
  given: |
    hand_out([mccoy, red_shirt])
    night = 1
  run: play_night()
  answers:
    - ann.protect: bob
    - everyone: nothing
  state: {bob.alive: no}
  told: {host: [bob is to die of the care of ann]}

- name: McCoy kills an assimilated Red Shirt too
  players: [ann, bob]
  given: |
    hand_out([mccoy, red_shirt])
    night = 1
    bob.borg = yes
  run: play_night()
  answers:
    - ann.protect: bob
    - everyone: nothing
  state: {bob.alive: no}

- name: The hologram saves the Red Shirt from McCoy
  players: [ann, bob, cat]
  given: |
    hand_out([mccoy, red_shirt, hologram])
    night = 1
  run: play_night()
  answers:
    - ann.protect: bob
    - cat.protect: bob
    - everyone: nothing
  state: {bob.alive: yes, ann.saved: [], cat.saved: [bob]}

- name: The hologram is immune to night kills
  players: [ann, bob, cat]
  given: |
    hand_out([tamolak, hologram, khan])
    night = 1
  run: play_night()
  answers:
    - ann.kill: bob
    - cat.peek: nothing
    - cat.shot: bob
    - everyone: nothing
  state: {bob.alive: yes}
  told: {host: [immune to night kills]}
  not_told: {everyone: [immune]}

- name: Protection comes before immunity, and counts as a save
  players: [ann, bob, cat]
  given: |
    hand_out([tamolak, hologram, mccoy])
    night = 1
  run: play_night()
  answers:
    - ann.kill: bob
    - cat.protect: bob
    - everyone: nothing
  state: {cat.saved: [bob]}
  not_told: {host: [immune]}

- name: Data survives one kill, and is not told
  players: [ann, bob]
  given: |
    hand_out([tamolak, data])
    night = 1
  run: play_night()
  answers:
    - ann.kill: bob
    - everyone: nothing
  state: {bob.alive: yes, bob.wounds: 1}
  told: {host: [loses a spare life]}
  not_told: {everyone: [spare life]}

- name: A second kill on a later night kills Data
  players: [ann, bob]
  given: |
    hand_out([tamolak, data])
    night = 1
  run: |
    for n in 1..2:
        night = n
        play_night()
  answers:
    - ann.kill: bob
    - everyone: nothing
    - ann.kill: bob
    - everyone: nothing
  state: {bob.alive: no}

- name: Data can lose both lives before one dawn
  players: [ann, bob, cat]
  given: |
    hand_out([tamolak, data, khan])
    night = 1
  run: play_night()
  answers:
    - ann.kill: bob
    - cat.peek: nothing
    - cat.shot: bob
    - everyone: nothing
  state: {bob.alive: no}

- name: Protection comes before Data's spare life
  players: [ann, bob, cat]
  given: |
    hand_out([tamolak, data, mccoy])
    night = 1
  run: play_night()
  answers:
    - ann.kill: bob
    - cat.protect: bob
    - everyone: nothing
  state: {bob.wounds: 0, cat.saved: [bob]}

- name: Only the host can look up Data's lost life
  players: [ann, bob, cat]
  given: hand_out([tamolak, data, starfleet])
  run: strike(bob, "the Romulan kill")
  sees: {host: {Spare lives lost: {bob: 1}}}
  not_told: {everyone: [Spare lives]}

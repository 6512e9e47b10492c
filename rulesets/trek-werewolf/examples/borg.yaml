- name: The Queen assimilates on every third night from Night 2
  run: |
    let nights: list of whole = []
    for n in 0..14:
        night = n
        if assimilation_night(): nights += [n]
    give nights
  expect: [2, 5, 8, 11, 14]

- name: A new drone joins the Borg in secret
  players: [ann, bob, cat]
  given: |
    hand_out([queen, starfleet, starfleet])
    night = 2
  run: play_night()
  answers:
    - ann.assimilate: bob
    - everyone: nothing
  state: {bob.borg: yes, bob.role: starfleet}
  told: {ann: ["on nights 2, 5, 8", bob has been assimilated], bob: [you are now a Borg drone]}
  sees: {bob: {Borg: [ann, bob], Your side: Borg}}
  not_told: {cat: [assimilated, drone]}

- name: Protection does not stop assimilation
  players: [ann, bob, cat, dan]
  given: |
    hand_out([queen, starfleet, mccoy, hologram])
    night = 2
  run: play_night()
  answers:
    - ann.assimilate: bob
    - cat.protect: bob
    - dan.protect: bob
    - everyone: nothing
  state: {bob.borg: yes}

- name: Data resists, and only the host knows why
  players: [ann, bob]
  given: |
    hand_out([queen, data])
    night = 2
  run: play_night()
  answers:
    - ann.assimilate: bob
    - everyone: nothing
  state: {bob.borg: no}
  told: {host: [immune to assimilation]}
  not_told: {everyone: [immune], bob: [tries to]}

- name: The hologram resists
  players: [ann, bob]
  given: |
    hand_out([queen, hologram])
    night = 2
  run: play_night()
  answers:
    - ann.assimilate: bob
    - everyone: nothing
  state: {bob.borg: no}

- name: Assimilation cancels a kill, so that no save is counted
  players: [ann, bob, cat, dan]
  given: |
    hand_out([queen, starfleet, tamolak, mccoy])
    night = 2
  run: play_night()
  answers:
    - ann.assimilate: bob
    - cat.kill: bob
    - dan.protect: bob
    - everyone: nothing
  state: {bob.alive: yes, bob.borg: yes, dan.saved: []}

- name: Assimilation cancels McCoy's kill of the Red Shirt
  players: [ann, bob, cat]
  given: |
    hand_out([queen, red_shirt, mccoy])
    night = 2
  run: play_night()
  answers:
    - ann.assimilate: bob
    - cat.protect: bob
    - everyone: nothing
  state: {bob.alive: yes}

- name: Assimilation cancels Spock's fatal probe
  players: [ann, bob]
  given: |
    hand_out([queen, spock])
    night = 2
  run: play_night()
  answers:
    - ann.assimilate: bob
    - bob.probe: ann
  state: {bob.alive: yes, bob.borg: yes}

- name: A failed assimilation cancels nothing
  players: [ann, bob, cat]
  given: |
    hand_out([queen, data, tamolak])
    night = 2
    bob.wounds = 1
  run: play_night()
  answers:
    - ann.assimilate: bob
    - cat.kill: bob
    - everyone: nothing
  state: {bob.alive: no}

- name: A drone cannot be assimilated again to save him, and his death shows both roles
  players: [ann, bob, cat]
  given: |
    hand_out([queen, starfleet, tamolak])
    night = 2
    bob.borg = yes
  run: play_night()
  answers:
    - ann.assimilate: bob
    - cat.kill: bob
    - everyone: nothing
  told: {everyone: ["bob is dead, and was a Borg drone, formerly Starfleet Officer."]}

- name: A Queen whom the Romulans kill tonight still assimilates, and then it ends
  players: [ann, bob, cat]
  given: |
    hand_out([queen, starfleet, tamolak])
    night = 2
  run: |
    play_night()
    night = 5
    play_night()
  answers:
    - ann.assimilate: bob
    - cat.kill: ann
    - everyone: nothing
  state: {living(): [bob, cat], bob.borg: yes}
  asked: {bob: hunch, cat: kill}

- name: Picard kills the drone whom he names, and no other Borg
  players: [ann, bob, cat, dan]
  given: |
    hand_out([picard, queen, starfleet, starfleet])
    night = 1
    cat.borg = yes
    dan.borg = yes
  run: play_night()
  answers:
    - ann.hunt: cat
    - everyone: nothing
  state: {living(): [ann, bob, dan]}

- name: Picard harms nobody else
  players: [ann, bob]
  given: |
    hand_out([picard, cardassian])
    night = 1
  run: play_night()
  answers:
    - ann.hunt: bob
    - everyone: nothing
  state: {bob.alive: yes}
  told: {host: [bob was not Borg at dusk]}
  not_told: {ann: [not Borg]}

- name: Picard misses one who is assimilated tonight
  players: [ann, bob, cat]
  given: |
    hand_out([picard, queen, starfleet])
    night = 2
  run: play_night()
  answers:
    - ann.hunt: cat
    - bob.assimilate: cat
    - everyone: nothing
  state: {cat.alive: yes, cat.borg: yes}

- name: The whole collective falls with a hunted Queen, before she can assimilate
  players: [ann, bob, cat, dan]
  given: |
    hand_out([picard, queen, starfleet, starfleet])
    night = 2
    cat.borg = yes
  run: play_night()
  answers:
    - ann.hunt: bob
    - bob.assimilate: dan
    - everyone: nothing
  state: {living(): [ann, dan], dan.borg: no}
  told: {host: [did not outlive the hunt]}

- name: A protected Queen outlives her drones, and assimilates
  players: [ann, bob, cat, dan]
  given: |
    hand_out([picard, queen, starfleet, mccoy])
    night = 2
    cat.borg = yes
  run: play_night()
  answers:
    - ann.hunt: bob
    - bob.assimilate: ann
    - dan.protect: bob
    - everyone: nothing
  state: {living(): [ann, bob, dan], ann.borg: yes, dan.saved: [bob]}

- name: A protected drone outlives the Queen
  players: [ann, bob, cat, dan]
  given: |
    hand_out([picard, queen, starfleet, mccoy])
    night = 1
    cat.borg = yes
  run: play_night()
  answers:
    - ann.hunt: bob
    - dan.protect: cat
    - everyone: nothing
  state: {living(): [ann, cat, dan], dan.saved: [cat]}

- name: An assimilated Picard who names the Queen dies with her
  players: [ann, bob, cat]
  given: |
    hand_out([picard, queen, starfleet])
    night = 1
    ann.borg = yes
  run: play_night()
  answers:
    - ann.hunt: bob
    - everyone: nothing
  state: {living(): [cat]}

- name: A drone keeps his power, and all the Borg learn of its use
  players: [ann, bob, cat, dan]
  given: |
    hand_out([queen, troi, starfleet, data])
    night = 1
    bob.borg = yes
    cat.borg = yes
  run: play_night()
  answers:
    - bob.peek: dan
    - everyone: nothing
  told: {ann: [bob peeks at dan, dan is Data], cat: [bob peeks at dan, dan is Data]}
  not_told: {dan: [peeks]}

- name: The Borg learn what a new drone did before he was assimilated too
  players: [ann, bob, cat, dan]
  given: |
    hand_out([queen, troi, data, riker])
    night = 1
  run: |
    for n in 1..2:
        night = n
        play_night()
  answers:
    - bob.peek: cat
    - everyone: nothing
    - ann.assimilate: bob
    - bob.peek: dan
    - everyone: nothing
  told: {ann: ["Night 1: bob peeks at cat", cat is Data, "Night 2: bob peeks at dan", dan is Commander Riker]}
  not_told: {cat: [bob peeks], dan: [bob peeks]}

- name: A new drone learns what the older drones have done
  players: [ann, bob, cat, dan]
  given: |
    hand_out([queen, troi, starfleet, data])
    bob.borg = yes
  run: |
    for n in 1..2:
        night = n
        play_night()
  answers:
    - bob.peek: dan
    - everyone: nothing
    - ann.assimilate: cat
    - everyone: nothing
  told: {cat: ["Night 1: bob peeks at dan", dan is Data]}

- name: A dead Borg hears no more, and leaves the chat
  players: [ann, bob, cat]
  given: |
    hand_out([queen, troi, starfleet])
    night = 1
    bob.borg = yes
    lynch(ann)
  run: play_night()
  answers:
    - bob.peek: cat
    - everyone: nothing
  sees: {bob: {Borg: [bob]}}
  not_told: {ann: [peeks, "Borg: "]}

- name: An assimilated Romulan still leads and chats, and his crew is not told
  players: [ann, bob, cat, dan]
  given: |
    hand_out([queen, tamolak, romulan, starfleet])
    night = 2
  run: |
    for n in 2..4:
        night = n
        play_night()
  answers:
    - ann.assimilate: bob
    - everyone: nothing
    - bob.kill: dan
    - everyone: nothing
  asked: {ann: hunch, bob: kill, cat: hunch}
  told: {ann: [bob orders the killing of dan]}
  sees: {bob: {Romulans: [bob, cat], Borg: [ann, bob]}}
  not_told: {cat: [assimilated, drone]}

- name: An assimilated Kirk still talks with Spock
  players: [ann, bob, cat]
  given: |
    hand_out([queen, kirk, spock])
    night = 2
  run: play_night()
  answers:
    - ann.assimilate: bob
    - everyone: nothing
  sees: {bob: {Kirk and Spock: [bob, cat], Borg: [ann, bob]}}
  not_told: {cat: [assimilated, drone]}

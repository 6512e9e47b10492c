- name: A lynched leader names the next, who orders the kill
  players: [ann, bob, cat, dan, eve]
  given: hand_out([tamolak, romulan, romulan, starfleet, cardassian])
  run: |
    play_day()
    night = 1
    play_night()
  answers:
    - dan.vote: ann
    - everyone: nothing
    - ann.successor: eve
      refused: is not one of the options
    - ann.successor: cat
  asked: {cat: kill}
  told: {bob: [cat leads]}
  not_told: {dan: [leads], eve: [leads]}

- name: A leader who dies at night is asked after the reveals
  players: [ann, bob, cat]
  given: |
    hand_out([tamolak, romulan, khan])
    night = 1
  run: play_night()
  answers:
    - cat.peek: nothing
    - cat.shot: ann
    - everyone: nothing
  asked: {ann: successor}
  told: {everyone: [ann is dead]}

- name: A leader who names nobody is followed by the first Romulan in seat order
  players: [ann, bob, cat, dan]
  given: |
    hand_out([romulan, tamolak, commander, starfleet])
    night = 1
  run: play_day()
  answers:
    - dan.vote: bob
    - everyone: nothing
    - bob.successor: nothing
  state: {leader: ann}
  told: {host: [bob names nobody]}

- name: A successor names a successor in turn, who may be a drone
  players: [ann, bob, cat, dan]
  given: |
    hand_out([tamolak, romulan, romulan, starfleet])
    night = 1
    cat.borg = yes
  run: |
    play_day()
    play_day()
  answers:
    - dan.vote: ann
    - everyone: nothing
    - ann.successor: bob
    - dan.vote: bob
    - everyone: nothing
    - bob.successor: cat
  state: {leader: cat}

- name: With the last Romulan the kill ends, though the Cardassian lives
  players: [ann, bob, cat]
  given: |
    hand_out([tamolak, cardassian, starfleet])
    night = 1
  run: |
    play_day()
    play_night()
  answers:
    - cat.vote: ann
    - everyone: nothing
  state: {leader: nothing}
  asked: {}

- name: In a cast without Tamolak the first Romulan leads, and is asked for the kill before the cloak
  players: [ann, bob, cat]
  given: |
    hand_out([starfleet, commander, romulan])
    night = 1
  run: play_night()
  answers:
    - bob.kill: ann
  asked: {bob: cloak}

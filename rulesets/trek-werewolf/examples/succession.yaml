- name: The leader names the next in advance and in secret, who takes over when he is lynched
  players: [ann, bob, cat, dan, eve]
  given: hand_out([tamolak, romulan, romulan, starfleet, cardassian])
  run: |
    play_night()
    play_day()
    night = 1
    play_night()
  answers:
    - ann.successor: eve
      refused: is not one of the options
    - ann.successor: ann
      refused: is not one of the options
    - ann.successor: cat
    - everyone: nothing
    - dan.vote: ann
    - everyone: nothing
  asked: {bob: hunch, cat: kill, dan: hunch, eve: hunch}
  told: {bob: [cat leads]}
  not_told: {bob: [successor], dan: [leads], eve: [leads]}

- name: A leader who dies at night is followed by the one whom he named that night
  players: [ann, bob, cat, dan]
  given: |
    hand_out([tamolak, romulan, romulan, khan])
    night = 1
  run: play_night()
  answers:
    - ann.kill: nothing
    - ann.successor: cat
    - dan.peek: nothing
    - dan.shot: ann
    - everyone: nothing
  state: {leader: cat}
  asked: {}

- name: The name stands until the leader gives another
  players: [ann, bob, cat, dan]
  given: hand_out([tamolak, romulan, romulan, starfleet])
  run: |
    for n in 1..3:
        play_night()
  answers:
    - ann.successor: bob
    - everyone: nothing
    - ann.successor: cat
    - everyone: nothing
    - ann.successor: nothing
    - everyone: nothing
  sees: {ann: {Your successor: cat}}
  not_told: {bob: [Your successor], cat: [Your successor]}

- name: With one other Romulan the leader is asked only once
  players: [ann, bob, cat]
  given: hand_out([tamolak, romulan, starfleet])
  run: |
    play_night()
    play_night()
  answers:
    - ann.successor: nothing
    - everyone: nothing
  asked: {ann: hunch, bob: hunch, cat: hunch}

- name: A leader who names nobody is not asked again by day, and the first Romulan in seat order follows him
  players: [ann, bob, cat, dan]
  given: hand_out([romulan, tamolak, commander, starfleet])
  run: |
    play_night()
    play_day()
  answers:
    - bob.successor: nothing
    - everyone: nothing
    - ann.vote: nothing
    - bob.vote: nothing
    - cat.vote: nothing
    - dan.vote: bob
  state: {leader: ann}
  told: {host: [bob names nobody]}

- name: A leader who took over at dawn names the next with his vote, and may name a drone
  players: [ann, bob, cat, dan, eve, fay]
  given: |
    hand_out([tamolak, romulan, romulan, romulan, khan, starfleet])
    night = 1
    dan.borg = yes
  run: |
    play_night()
    play_day()
  answers:
    - eve.peek: nothing
    - eve.shot: ann
    - everyone: nothing
    - bob.vote: nothing
    - bob.successor: dan
    - fay.vote: bob
    - everyone: nothing
  state: {leader: dan}

- name: A leader whose successor dies at night names another with his vote
  players: [ann, bob, cat, dan, eve]
  given: |
    hand_out([tamolak, romulan, romulan, romulan, starfleet])
    night = 1
  run: |
    play_night()
    play_day()
  answers:
    - ann.kill: bob
    - ann.successor: bob
    - everyone: nothing
    - ann.vote: nothing
    - ann.successor: dan
    - eve.vote: ann
    - everyone: nothing
  state: {leader: dan}

- name: When the leader and his successor die together, the first Romulan in seat order leads
  players: [ann, bob, cat, dan, eve]
  given: |
    hand_out([tamolak, romulan, romulan, romulan, khan])
    night = 1
  run: play_night()
  answers:
    - ann.kill: dan
    - ann.successor: dan
    - eve.peek: nothing
    - eve.shot: ann
    - everyone: nothing
  state: {leader: bob}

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
  asked: {bob: hunch, cat: hunch}

- name: In a cast without Tamolak the first Romulan leads, and is asked for the kill, the cloak and a successor
  players: [ann, bob, cat]
  given: |
    hand_out([starfleet, commander, romulan])
    night = 1
  run: play_night()
  answers:
    - bob.kill: ann
    - bob.cloak: nothing
  asked: {ann: hunch, bob: successor, cat: hunch}

- name: A runoff is between the tied alone
  with: [runoff]
  players: [ann, bob, cat, dan]
  given: hand_out([starfleet, starfleet, starfleet, cardassian])
  run: play_day()
  answers:
    - ann.vote: dan
    - dan.vote: ann
    - everyone: nothing
    - bob.runoff: cat
      refused: is not one of the options
    - bob.runoff: dan
    - everyone: nothing
  state: {living(): [ann, bob, cat]}

- name: A tied runoff lynches nobody
  with: [runoff]
  players: [ann, bob, cat, dan]
  given: hand_out([starfleet, starfleet, starfleet, cardassian])
  run: play_day()
  answers:
    - ann.vote: dan
    - dan.vote: ann
    - everyone: nothing
    - ann.runoff: dan
    - dan.runoff: ann
    - everyone: nothing
  told: {everyone: [Nobody is lynched]}

- name: A runoff without votes can go to the lot
  with: [runoff]
  set: {tie: by_lot}
  players: [ann, bob, cat, dan]
  given: hand_out([starfleet, starfleet, starfleet, cardassian])
  run: play_day()
  answers:
    - ann.vote: dan
    - dan.vote: ann
    - everyone: nothing
    - everyone: nothing
  picks: [ann]
  state: {living(): [bob, cat, dan]}

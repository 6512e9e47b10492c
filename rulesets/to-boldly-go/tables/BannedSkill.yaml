entries:
  command:
    attribute: Presence
    words: [command, commanding, leadership]
  counselling:
    attribute: Empathy
    words: [counsel, counselling, counseling, counsellor, counselor]
  dodging:
    attribute: Coordination
    words: [dodge, dodging]
  psionic power:
    attribute: Psi
    words: [psi, psionic, psionics, telepathy, telekinesis, mind meld, mind-meld]

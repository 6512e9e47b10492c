entries:
  command:
    attribute: Presence
    words: [command, commanding, leadership]
    branches: [starship, ship, starfleet, fleet, bridge, crew, squad, team, military, tactical, officer]
  counselling:
    attribute: Empathy
    words: [counsel, counselling, counseling, counsellor, counselor]
    branches: [ship's, crew, grief, trauma, crisis, family, marriage, psychological]
  dodging:
    attribute: Coordination
    words: [dodge, dodging]
    branches: [combat, acrobatic, phaser, phasers, attacks, blows]
  psionic power:
    attribute: Psi
    words: [psi, psionic, psionics, telepathy, telekinesis, mind meld, mind-meld]
    branches: [vulcan, betazoid, power, powers, ability, abilities, attack, defence, defense, combat]

table: Side
entries:
  boarders:
    title: Starfleet boarders
    races: [human, andorian, vulcan]
    budget: 160
    tricks: [dark, gas]
  defenders:
    title: Klingon defenders
    races: [klingon, orion, gorn, romulan]
    budget: 185
    tricks: [gas, vacuum, dampening_field]

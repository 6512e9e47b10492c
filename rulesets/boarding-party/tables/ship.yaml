table: Space
entries:
  crawlway: {squads_abreast: 1, largest_group: 10}  # House value
  room: {squads_abreast: 1}
  hall: {squads_abreast: 3}  # House value
---
table: System
entries:
  sensors: {title: sensors}
  communications: {title: communications}
  main_power: {title: main power, loss_brings: dark}  # House value
  gravity: {title: gravity, electrical: no, loss_brings: weightless}  # House value
---
table: Duty
entries:
  garrison: {title: Garrison a section}
  approach: {title: Guard the approach to a section}
  roving: {title: Rove the ship}

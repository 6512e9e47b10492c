# House values, all of them.
table: Weapon
entries:
  beam_pistol: {title: beam pistols, type: beam, power: 8}
  beam_rifle: {title: beam rifles, type: beam, rifle: yes, power: 12}
  slug_thrower: {title: slug throwers, type: slug, power: 8}
  blades: {title: blades, type: melee}
---
table: power_used
rows:
  kill: 2
  stun: 1
---
table: Gear
entries:
  security_armor: {title: security armor, protection: 5}
  night_vision: {title: night vision}
  space_suits: {title: space suits, slows: yes}
  explosives: {title: explosives}
  heavy_weapons: {title: heavy weapons, firepower: 5, slows: yes}
  life_sign_mask: {title: life-sign masks}
  camouflage: {title: camouflage, concealment: 50}
---
table: Skill
entries:
  computer_operation: {title: Computer Operation}
  zero_g: {title: Zero-G}
  medicine: {title: Medicine}

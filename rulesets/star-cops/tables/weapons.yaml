table: Weapon
# House value: the rules say that weapons help you to hit, but only the torch's figure survives.
entries:
  unarmed: {title: unarmed, multiplier: 1/2, to_hit: 0, ranged: yes}
  knife: {title: large knife, multiplier: 1, to_hit: 1, ranged: yes}
  sword: {title: sword, multiplier: 2, to_hit: 2}
  pistol: {title: pistol, multiplier: 3, to_hit: 2, ranged: yes, melee: no}
  laser: {title: laser, multiplier: 4, to_hit: 3, ranged: yes, melee: no}
  torch: {title: large torch, multiplier: 1, to_hit: 1, raises: physical}

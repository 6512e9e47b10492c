# House values.
entries:
  bare_hands: {title: bare hands, damage: 0}
  knife: {title: a knife, damage: 1}
  lirpa: {title: a lirpa, damage: 3}
  batleth: {title: a bat'leth, damage: 3}
  bow: {title: a bow, damage: 2, ranged: yes, forces: [lethal]}
  phaser:
    title: a phaser
    damage: 5
    ranged: yes
    firearm: yes
    forces: [lethal, light_stun, medium_stun, heavy_stun]
  phaser_rifle:
    title: a phaser rifle
    damage: 6
    ranged: yes
    firearm: yes
    rifle: yes
    forces: [lethal, light_stun, medium_stun, heavy_stun]
  disruptor:
    title: a disruptor
    damage: 5
    ranged: yes
    firearm: yes
    forces: [lethal]

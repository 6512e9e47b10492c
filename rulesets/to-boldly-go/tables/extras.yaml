# House values: small parts for the Narrator.
table: ReadyMade
entries:
  soldier:
    title: Cardassian soldier
    extra: yes
    sheet:
      story: Follows orders.
      skills:
        - {name: Phasers, level: Fair, covers: every ranged weapon}
        - {name: Combat, level: Fair, covers: drill}
      weapon: disruptor
      armour: light_armour
  warrior:
    title: Klingon warrior
    extra: yes
    sheet:
      story: Wants a song made about today.
      attributes: {Fitness: Good}
      skills:
        - {name: Combat, level: Good, covers: blades and fists}
      weapon: batleth
      armour: light_armour
  ruffian:
    title: Ruffian
    extra: yes
    sheet:
      story: Did not like your face.
      skills:
        - {name: Combat, level: Mediocre, covers: bar fights}
  guard:
    title: Security guard
    extra: yes
    sheet:
      story: Has never been given a surname.
      skills:
        - {name: Phasers, level: Fair, covers: every ranged weapon}
        - {name: Combat, level: Fair, covers: Academy self-defence}
      weapon: phaser
  medic:
    title: Medic
    extra: yes
    sheet:
      story: Works the night shift in sickbay.
      skills:
        - {name: Medicine, level: Good, covers: nursing and first aid}

# House values: one officer for each station, and a doctor.
table: ReadyMade
entries:
  osei:
    title: Captain Osei
    sheet:
      role: Hero
      story: She lost her first ship, and means to bring this crew home.
      attributes: {Presence: Great, Empathy: Good}
      skills:
        - {name: Tactics, level: Great, covers: ship against ship}
        - {name: Phasers, level: Fair, covers: every ranged weapon}
        - {name: Combat, level: Fair, covers: Academy self-defence}
        - {name: Art, level: Good, covers: the cello}
      weapon: phaser
  tavek:
    title: Commander Tavek
    sheet:
      role: Outsider
      story: A Vulcan who joined Starfleet to study humans, and has put off his report for twenty years.
      psionic: yes
      attributes: {Fitness: Good, Intellect: Superb, Empathy: Poor, Psi: Good}
      skills:
        - {name: Science, level: Great, covers: astrophysics above all}
        - {name: Operations, level: Good, covers: sensors and tricorders}
        - {name: Nerve pinch, level: Great, covers: the Vulcan art of ending a brawl}
        - {name: Phasers, level: Mediocre, covers: every ranged weapon}
      specialties: [sensors]
      weapon: phaser
      styles: {bare_hands: Nerve pinch}
  moreland:
    title: Doctor Moreland
    sheet:
      role: Sage
      story: A country doctor who signed on for one tour, eleven tours ago.
      attributes: {Fitness: Mediocre, Intellect: Good, Empathy: Great}
      skills:
        - {name: Medicine, level: Great, covers: surgery on forty species}
        - {name: Operations, level: Good, covers: the instruments of a sickbay}
        - {name: Science, level: Fair, covers: biology}
      specialties: [sickbay]
  korva:
    title: Lieutenant Korva
    sheet:
      role: Outsider
      story: A Klingon whose house was dissolved, and who has adopted the ship in its place.
      attributes: {Fitness: Great, Presence: Good, Empathy: Mediocre}
      skills:
        - {name: Bat'leth, level: Great, covers: the Klingon sword}
        - {name: Combat, level: Good, covers: any other brawl}
        - {name: Phasers, level: Good, covers: every ranged weapon}
        - {name: Operations, level: Good, covers: the tactical station}
      specialties: [tactical]
      weapon: batleth
      styles: {batleth: Bat'leth}
  lindqvist:
    title: Chief Lindqvist
    sheet:
      role: Sage
      story: He helped to build the ship, and takes every dent personally.
      attributes: {Intellect: Good, Coordination: Mediocre}
      skills:
        - {name: Engineering, level: Great, covers: anything with a power cell}
        - {name: Operations, level: Fair, covers: transporters and the ops console}
        - {name: Phasers, level: Fair, covers: every ranged weapon}
      specialties: [transporters, ops]
      weapon: phaser
  reyes:
    title: Ensign Reyes
    sheet:
      role: Hero
      story: A shuttle racer who was offered Starfleet or a cell.
      attributes: {Coordination: Great, Presence: Mediocre}
      skills:
        - {name: Operations, level: Great, covers: flying anything}
        - {name: Phasers, level: Good, covers: every ranged weapon}
      specialties: [helm]
      weapon: phaser_rifle
  zhel:
    title: Lieutenant Zhel
    sheet:
      role: Hero
      story: An Andorian quartermaster who is owed a favour in every port.
      attributes: {Empathy: Good, Coordination: Good}
      skills:
        - {name: Operations, level: Good, covers: the ops console and the sensors}
        - {name: Haggling, level: Great, covers: markets both open and black}
        - {name: Combat, level: Good, covers: duelling}
      specialties: [ops, sensors]
      weapon: knife

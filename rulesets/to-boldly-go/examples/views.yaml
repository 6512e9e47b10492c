- name: Only the Narrator sees the sheet of an extra in a fight
  players: [ann]
  given: |
    join_fight(ready(osei, ann), crew)
    let foe = hire_extra(warrior)
    join_fight(foe, opposition)
  run: harm(foe, 1)
  sees:
    host:
      Klingon warrior (Narrator's):
        Story: Wants a song made about today.
        Attributes: Fitness Good, Coordination Fair, Intellect Fair, Empathy Fair, Presence Fair, Psi Terrible
        Skills: Combat Good
        Gear: a bat'leth, light armour
        Wounds: "Scratch [S][ ][ ]"
  not_told: {ann: [Wants a song, Combat Good]}

- name: Only the Narrator sees the figures of an enemy ship
  players: [ann]
  given: crew_ship = launch("Kestrel", sabre)
  run: enemy_ships = [launch("Trager", galor)]
  sees:
    host: {Trager (Narrator's): "size 6, shields 6, hull 3, Power 5, Good crew, disruptor banks"}
  not_told: {ann: [disruptor banks]}

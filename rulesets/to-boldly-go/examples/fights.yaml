- name: Each group rolls its best Coordination once for surprise
  run: surprises([ready(lindqvist), ready(reyes)], [ready(zhel), ready(guard)])
  dice: [0, 0, 0, 0, 0, 0, 0, 0]
  expect: yes

- name: A tie for surprise gives no free attack
  set: {dice_method: 1dRPS}
  given: |
    join_fight(ready(guard), crew)
    join_fight(ready(soldier), opposition)
  run: ambush(crew)
  dice: [1, 1]
  told: {host: [The ambush is seen in time]}

- name: A free attack has only to equal Poor
  set: {dice_method: 1dRPS}
  given: |
    let ours = join_fight(ready(guard), crew)
    join_fight(ready(ruffian), opposition)
  run: ambush(opposition)
  dice: [1, 0, -1]
  answers:
    - host.force: lethal
  told: {host: ["needed Poor. A hit of degree 0."]}

- name: A free attack still has to meet the minimum, and a blade gets none from afar
  set: {dice_method: 1dRPS}
  given: |
    join_fight(ready(guard), crew)
    join_fight(ready(warrior), opposition, long)
    join_fight(ready(soldier), opposition, long)
  run: ambush(opposition)
  dice: [1, 0, 0]
  told: {host: ["needed Good. A miss."]}

- name: A whole fight, from the Narrator's call to the stuns wearing off
  set: {dice_method: 1dRPS}
  players: [ann]
  given: |
    let captain = ready(osei, ann)
    let foe = ready(soldier)
  run: fight_scene()
  dice: [1, 0, 0, 1, 1]
  answers:
    - host.encounter: {crew: [], opponents: [Cardassian soldier]}
      refused: Somebody has to fight
    - host.encounter: {crew: [Captain Osei]}
      refused: A fight needs an opponent
    - host.encounter: {crew: [Captain Osei], opponents: [Cardassian soldier], ambushers: crew}
    - ann.force: medium_stun
    - host.ruling: nothing
    - ann.action: attack
    - ann.force: heavy_stun
    - host.action: attack
  told:
    ann:
      - "needed Mediocre. A hit of degree 2."
      - "takes a stun: Very Stunned"
      - "Good against Mediocre (minimum Mediocre). A hit of degree 2."
      - "takes a stun: Incapacitated"
      - "Still standing: Captain Osei."
  state: {condition(foe): Unhurt, fighters: [], captain.used: {Phasers: yes}}

- name: The Narrator's rulings show in the players' views
  players: [ann]
  given: let captain = ready(osei, ann)
  run: fight_scene()
  answers:
    - host.encounter: {crew: [Captain Osei], extras: {soldier: 2}, range: long}
    - host.ruling: change_range
    - host.range: medium
    - host.affected: [Captain Osei]
    - host.ruling: change_range
    - host.range: short
    - host.affected: [Captain Osei, Cardassian soldier 2]
    - host.ruling: change_cover
    - host.cover: partial_cover
    - host.affected: [Captain Osei]
    - host.ruling: change_modifier
    - host.modifier: -2
    - host.affected: [Cardassian soldier]
    - host.ruling: disarm
    - host.affected: [Cardassian soldier]
    - host.ruling: give_chair
    - host.affected: [Cardassian soldier]
    - host.ruling: change_weapon
    - host.weapon: knife
    - host.affected: [Cardassian soldier 2]
  state: {"fighters[2].has_chair": yes, "dodge_result(fighters[2], knife)": Poor}
  sees:
    ann:
      Fight:
        - "Captain Osei: Unhurt, a phaser, medium range to Cardassian soldier, short range to Cardassian soldier 2,
          partial cover"
        - "Cardassian soldier: Unhurt, bare hands, medium range, -2"
        - "Cardassian soldier 2: Unhurt, a knife, short range"

- name: The Narrator can stop a fight
  run: fight([ready(guard)], [ready(ruffian)], short)
  answers:
    - host.ruling: stop_fight
  told: {host: ["Still standing: Security guard, Ruffian."]}

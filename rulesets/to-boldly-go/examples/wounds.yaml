- name: Each wound covers two points of damage
  run: "[wound_for(damage) for damage in -1..10]"
  expect: [unhurt, unhurt, scratch, scratch, hurt, hurt, very_hurt, very_hurt,
    incapacitated, incapacitated, near_death, near_death]
- name: Fitness adds to a blade and a bow, but not to a phaser
  run: "[damage_factor(Great, weapon) for weapon in [bare_hands, batleth, bow, phaser]]"
  expect: [2, 5, 4, 5]
- name: Toughness is Fitness and armour
  run: "[toughness_factor(Good, heavy_armour), toughness_factor(Poor, no_armour)]"
  expect: [3, -2]
- name: Damage is the degree and the Damage Factor, less the Toughness Factor
  run: damage_of(2, ready(korva), batleth, ready(warrior))
  expect: 5
- name: No damage leaves no mark
  given: let victim = ready(guard)
  run: harm(victim, 0)
  state: {victim.wounds: []}
- name: The fourth Scratch is a Hurt
  players: [ann]
  given: let victim = ready(osei, ann)
  run: |
    for each in 1..4:
        harm(victim, 1)
    harm(victim, 5, medium_stun)
  sees:
    ann:
      Wounds: {Scratch: "[S][S][S]", Hurt: "[X]", Very Hurt: "[S]", Incapacitated: "[ ]", Near Death: "[ ]"}
      Cast: {Captain Osei: Very Stunned}
- name: A wound overflows past every full row, stuns included
  given: |
    let victim = ready(guard)
    victim.wounds = [hurt]
    victim.stuns = [very_hurt]
  run: harm(victim, 3)
  state: {victim.wounds: [hurt, incapacitated], is_down(victim): yes}
- name: Overflow past Near Death kills
  given: |
    let victim = ready(guard)
    harm(victim, 9)
  run: harm(victim, 9)
  state: {condition(victim): Dead}
- name: Only the worst wound lowers a roll
  given: let victim = ready(guard)
  run: |
    let levels: list of Level = []
    for damage in [1, 3, 5]:
        harm(victim, damage)
        levels += [ability(victim, "Phasers")]
    give levels
  expect: [Fair, Mediocre, Poor]
- name: Wound penalties can be turned off
  set: {wound_penalties: no}
  given: |
    let victim = ready(guard)
    harm(victim, 5)
  run: ability(victim, "Phasers")
  expect: Fair
- name: Each stun setting has its cap
  run: |
    let results: list of text = []
    for force in [light_stun, medium_stun, heavy_stun, knockout]:
        let victim = ready(guard)
        harm(victim, 12, force)
        results += [condition(victim)]
    give results
  expect: [Stunned, Very Stunned, Incapacitated, Incapacitated]
- name: A stun under its cap is figured as usual
  given: let victim = ready(guard)
  run: harm(victim, 3, heavy_stun)
  state: {victim.stuns: [hurt], victim.wounds: []}
- name: A stun overflows as far as its cap and no further
  given: let victim = ready(guard)
  run: |
    for each in 1..3:
        harm(victim, 3, medium_stun)
  state: {victim.stuns: [hurt, very_hurt]}
  told: {host: [can be stunned no further]}
- name: Scratches and stuns wear off, and wounds stay
  given: |
    let victim = ready(guard)
    victim.wounds = [scratch, hurt]
    victim.stuns = [incapacitated]
  run: shake_off(victim)
  state: {track_of(victim): [hurt]}

- name: Good heals one level, Great two, and Superb or better three
  run: "[levels_healed(result) for result in [Terrible - 1, Fair, Good, Great, Superb, Superb + 2]]"
  expect: [0, 0, 1, 2, 3, 3]
- name: One level heals Hurt clean, and makes Very Hurt into Hurt
  run: healed([hurt, very_hurt], 1)
  expect: [hurt]
- name: Three levels make Near Death into Hurt
  run: healed([incapacitated, near_death], 3)
  expect: [hurt]

- name: A treatment takes effect only after the rest that the Narrator sets
  players: [ann]
  given: |
    let doctor = ready(moreland, ann)
    let victim = ready(guard)
    victim.wounds = [hurt, incapacitated]
  run: |
    healing_scene()
    rest_scene()
    let halfway = victim.wounds
    rest_scene()
    give halfway
  dice: [0, 0, 0, 0]
  answers:
    - host.patient: Security guard
    - host.doctor: Doctor Moreland
    - host.circumstances: {}
    - host.days: 3
    - host.days: 2
    - host.days: 1
  expect: [hurt, incapacitated]
  state: {victim.wounds: [hurt], doctor.used: {Medicine: yes}}

- name: The sickbay's staff can treat a patient, with no rest at all
  given: |
    let victim = ready(guard)
    victim.wounds = [hurt]
  run: healing_scene()
  dice: [0, 0, 0, 0]
  answers:
    - host.patient: Security guard
    - host.doctor: nothing
    - host.days: 0
  state: {victim.wounds: []}

- name: A Fair result heals nothing
  given: |
    let victim = ready(guard)
    victim.wounds = [hurt]
  run: treat(ready(moreland), victim)
  dice: [-1, -1, 0, 0]
  state: {victim.wounds: [hurt], victim.treatment: nothing}

- name: A fresh wound undoes a treatment, but a Scratch does not
  players: [ann]
  given: |
    let victim = ready(guard)
    victim.wounds = [hurt]
    victim.treatment = Treatment(1, 2)
  run: |
    harm(victim, 1)
    let scratched = cast_status(victim)
    harm(victim, 3)
    give [scratched, cast_status(victim)]
  expect: ["Hurt, mending (days to go: 2)", Very Hurt]

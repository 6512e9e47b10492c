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

- name: A fresh wound neither cancels the treatment of an earlier one nor shares in it
  players: [ann]
  given: &mending |
    let victim = ready(guard, ann)
    victim.wounds = [very_hurt]
    victim.treatment = Treatment(levels: 1, days_left: 2)
  run: |
    take_wound(victim, incapacitated)
    let wounded = cast_status(victim)
    rest_scene()
    give wounded
  answers:
    - host.days: 2
  expect: "Incapacitated, mending (days to go: 2)"
  state: {victim.wounds: [incapacitated, hurt]}

- name: A fresh wound can be treated at once, and each treatment takes its own time
  players: [ann]
  given: [*mending, "take_wound(victim, near_death)"]
  run: |
    healing_scene()
    let treated = cast_status(victim)
    rest_scene()
    let halfway = victim.wounds
    rest_scene()
    give [treated, "{halfway}"]
  dice: [0, 0, 0, 0]
  answers:
    - host.patient: Security guard
    - host.days: 5
    - host.days: 2
    - host.days: 3
  expect: ["Near Death, mending (days to go: 2 and 5)", "Near Death, Hurt"]
  state: {victim.wounds: [hurt, incapacitated], cast_status(victim): Incapacitated}

- name: A wound that heals down into a full row is given an extra box
  players: [ann]
  given: [*mending, "take_wound(victim, hurt)"]
  run: rest_scene()
  answers:
    - host.days: 2
  state: {"boxes_in(victim, hurt)": "[X][X]", "boxes_in(victim, very_hurt)": "[ ]"}

- name: A Scratch needs no treatment, unless it overflows into a real wound
  players: [ann]
  given: *mending
  run: |
    for _ in 1..3:
        take_wound(victim, scratch)
    let scratched = victim in patients()
    take_wound(victim, scratch)
    give [scratched, victim in patients()]
  expect: [no, yes]

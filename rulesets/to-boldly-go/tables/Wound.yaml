# House values: the boxes and penalties are standard Fudge. The shields and systems are this adaptation's own.
entries:
  unhurt:
    title: Unhurt
    stun_title: Unhurt
    system_title: sound
    severity: 0
    boxes: 0
    heals_to: unhurt
    shield_percent: 100
  scratch:
    title: Scratch
    stun_title: Scratch
    system_title: scorched
    severity: 1
    boxes: 3
    heals_to: unhurt
    shield_percent: 90
  hurt:
    title: Hurt
    stun_title: Stunned
    system_title: damaged
    severity: 2
    boxes: 1
    penalty: -1
    heals_to: unhurt
    shield_percent: 60
  very_hurt:
    title: Very Hurt
    stun_title: Very Stunned
    system_title: badly damaged
    severity: 3
    boxes: 1
    penalty: -2
    heals_to: hurt
    shield_percent: 30
  incapacitated:
    title: Incapacitated
    stun_title: Incapacitated
    system_title: knocked out
    severity: 4
    boxes: 1
    disables: yes
    heals_to: very_hurt
    shield_percent: 0
  near_death:
    title: Near Death
    stun_title: Near Death
    system_title: wrecked
    severity: 5
    boxes: 1
    disables: yes
    heals_to: incapacitated
    shield_percent: 0

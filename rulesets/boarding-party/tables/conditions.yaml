# House values: the source names the first five, and its modifiers are lost.
table: Condition
entries:
  vacuum:
    title: vacuum (-20 and an END roll, without suits)
    modifier: -20
    harsh: yes
    gear: [space_suits]
  gas:
    title: knock-out gas (-10 and an END roll, without suits)
    modifier: -10
    harsh: yes
    gear: [space_suits]
  radiation:
    title: radiation (-5 and an END roll, without suits)
    modifier: -5
    harsh: yes
    gear: [space_suits]
  dark:
    title: darkness (-20 without night vision)
    modifier: -20
    gear: [night_vision]
  defensible:
    title: a defensible position (-10 to hit its garrison)
    modifier: -10
    applies: |
      give target.side == target.section.holder and target.duty == garrison and target.order.place == nothing
  weightless:
    title: no gravity (-15 without Zero-G)
    modifier: -15
    skills: [zero_g]
  dampening_field:
    title: a dampening field (beams do not work)

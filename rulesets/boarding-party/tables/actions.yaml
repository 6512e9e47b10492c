table: Action
entries:
  hold:
    title: Hold (take or keep this section, firing)
  assault:
    title: Attack (push into the next section, firing; with no enemy there, it is a Move)
    allowed: foes(squad) == []
    places: squad.section.neighbours
    effect: push_into(squad, order.place)
  move:
    title: Move (up to two sections, but unable to fire back or capture)
    defending: yes
    allowed: destinations(squad) != []
    places: destinations(squad)
    effect: move_to(squad, order.place)
  charge:
    title: Charge (fight hand to hand)
    allowed: foes(squad) != [] and not squad.section.in_melee
  switch:
    title: Switch between kill and stun, and hold
    allowed: squad.sheet.weapon.type == WeaponType.beam
    effect: squad.setting = if squad.setting == kill then WeaponSetting.stun else WeaponSetting.kill
  hide:
    title: Hide (safe at 100%, but unable to fire back)
    defending: yes
    keeps_cover: yes
    effect: take_cover(squad)
  spy:
    title: Spy (see next door, but unable to fire back)
    defending: yes
    keeps_cover: yes
    timing: after_fire
    effect: scout(squad)
  sabotage:
    title: Sabotage this section (unable to fire back)
    defending: yes
    keeps_cover: yes
    timing: after_fire
    allowed: squad.side == boarders and (can_hack(squad) or can_blast(squad))
    effect: wreck(squad)
  extract:
    title: Extract the prize (unable to fire back)
    defending: yes
    keeps_cover: yes
    timing: after_fire
    allowed: can_extract(squad)
    effect: extract_prize(squad)
  split:
    title: Split into equal parts
    allowed: ways_to_split(squad.size) != []
    effect: split_up(squad, order.parts)
  merge:
    title: Merge with another battered squad
    allowed: partners(squad) != []
    effect: |
      if order.partner in partners(squad):
          merge_with(squad, order.partner)
  rove:
    title: Go on patrol
    defending: yes
    allowed: squad.side == defenders and foes(squad) == []
    timing: after_fire
    effect: |
      if foes(squad) == []:
          take_post(squad, Post(duty: roving))

  # What a completely hidden squad can do in safety. Slug throwers can be reloaded in the open too.
  recharge:
    title: Recharge or reload
    defending: yes
    keeps_cover: yes
    allowed: |
      give squad.power < squad.sheet.weapon.power and (hidden(squad) or squad.sheet.weapon.type == slug)
    effect: squad.power = squad.sheet.weapon.power
  treat:
    title: Treat the wounded
    defending: yes
    keeps_cover: yes
    allowed: hidden(squad) and squad.wounded > 0
    effect: treat_wounded(squad)
  signal:
    title: Signal (guide nearby friends into position)
    defending: yes
    keeps_cover: yes
    allowed: hidden(squad)
    effect: guide_friends(squad)

  # For boarders who are still on their own ship.
  beam_over:
    title: Beam over
    defending: yes
    allowed: squad.section == nothing
    places: "[section for section in every Section if section.landing]"
    effect: beam_in(squad, order.place)
  wait:
    title: Wait in reserve
    allowed: squad.section == nothing

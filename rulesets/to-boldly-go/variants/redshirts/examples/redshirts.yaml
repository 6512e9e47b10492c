- name: An extra drops at the first Hurt
  given: let victim = hire_extra(guard)
  run: harm(victim, 3)
  state: {victim.wounds: [incapacitated]}
- name: Light Stun drops an extra
  given: let victim = hire_extra(guard)
  run: harm(victim, 3, light_stun)
  state: {victim.stuns: [incapacitated]}
- name: A Scratch is still a Scratch, and a guest star is no extra
  given: |
    let victim = hire_extra(guard)
    let guest = ready(soldier)
  run: |
    harm(victim, 2)
    harm(guest, 3)
  state: {victim.wounds: [scratch], guest.wounds: [hurt]}
- name: A player's character cannot be killed
  players: [ann]
  given: let captain = ready(osei, ann)
  run: |
    harm(captain, 9)
    harm(captain, 9)
  state: {condition(captain): Near Death}
  told: {ann: [clings to life]}

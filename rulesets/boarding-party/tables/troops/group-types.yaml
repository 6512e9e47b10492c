# House values: the source describes the four types, but its figures for them are lost.
table: GroupType
entries:
  non_military:  # civilians who take up arms, and must win by numbers
    title: Non-Military
    cost: 1
    base_score: 25
    modifier: -5
    weapons: [slug_thrower, blades]
    gear: [space_suits]
    most_gear: 1
    most_skills: 1
  military:  # trained crew, with most gear aboard but little of it to hand
    title: Military
    cost: 2
    base_score: 40
    modifier: 0
    weapons: [beam_pistol, beam_rifle, slug_thrower, blades]
    gear: [security_armor, night_vision, space_suits, explosives]
    most_gear: 1
    most_skills: 1
  marine:  # every major race has them, trained for boarding and equipped at once
    title: Marine
    cost: 3
    base_score: 50
    modifier: 5
    weapons: [beam_pistol, beam_rifle, slug_thrower, blades]
    gear: [security_armor, night_vision, space_suits, explosives, heavy_weapons]
    most_gear: 3
    most_skills: 2
  special_forces:  # rare and covert, sent to bring something or someone out
    title: Special Forces
    cost: 5
    base_score: 60
    modifier: 10
    weapons: [beam_pistol, beam_rifle, slug_thrower, blades]
    gear: [security_armor, night_vision, space_suits, explosives, heavy_weapons, life_sign_mask, camouflage]
    most_gear: 4
    most_skills: 3
    most_squads: 1
    extracts: yes

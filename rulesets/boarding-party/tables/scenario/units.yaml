# The 401st is the source's sample unit, though its STR is a house value. So are all the other squads.
table: Unit
entries:
  exeter_401st:
    side: boarders
    sheet:
      name: 401st Marines
      commander: Ktrell
      rank: Captain
      race: human
      type: marine
      size: 22
      str: 60
      end: 70
      dex: 60
      modern: 61
      hth: 63
      weapon: beam_rifle
      gear: [security_armor, night_vision]
      skills: {zero_g: 45, computer_operation: 65}
  sappers:
    side: boarders
    sheet:
      name: Andorian sappers
      commander: Thessin
      rank: Lieutenant
      race: andorian
      type: marine
      size: 16
      str: 65
      end: 70
      dex: 55
      modern: 55
      hth: 60
      weapon: beam_pistol
      gear: [explosives, space_suits]
      skills: {medicine: 50}
  ghosts:
    side: boarders
    sheet:
      name: Ghost team
      commander: Okafor
      rank: Commander
      race: human
      type: special_forces
      size: 9
      str: 60
      end: 65
      dex: 75
      modern: 74
      hth: 70
      weapon: beam_rifle
      gear: [life_sign_mask, camouflage, night_vision]
      skills: {computer_operation: 70, zero_g: 60}
  honour_guard:
    side: defenders
    sheet:
      name: Honour guard
      commander: Krenn
      rank: Lieutenant
      race: klingon
      type: marine
      size: 20
      str: 70
      end: 65
      dex: 55
      modern: 58
      hth: 62
      weapon: beam_rifle
      gear: [security_armor]
  first_watch:
    side: defenders
    sheet:
      name: First watch
      commander: Mara
      rank: Lieutenant
      race: klingon
      type: military
      size: 20
      str: 65
      end: 60
      dex: 50
      modern: 52
      hth: 50
      weapon: beam_pistol
  second_watch:
    side: defenders
    sheet:
      name: Second watch
      commander: Torak
      rank: Ensign
      race: klingon
      type: military
      size: 18
      str: 65
      end: 60
      dex: 50
      modern: 50
      hth: 50
      weapon: beam_pistol
      gear: [space_suits]
  gunners:
    side: defenders
    sheet:
      name: Gunners
      commander: Vekma
      rank: Chief
      race: klingon
      type: military
      size: 14
      str: 65
      end: 60
      dex: 50
      modern: 54
      hth: 45
      weapon: beam_pistol
  deckhands:
    side: defenders
    sheet:
      name: Orion deckhands
      commander: Harrad
      rank: Bosun
      race: orion
      type: non_military
      size: 20
      str: 55
      end: 50
      dex: 55
      modern: 42
      hth: 40
      weapon: slug_thrower

- name: The game states the settings, and the host reports a winner who took part
  players: [ann, bob, cat]
  given: &scene |
    ann.faction = romulans
    bob.faction = federation
    cat.faction = ferengi
    let battle = Battle(sector: Vulcan, defender: Force(empire: bob, fleets: 2),
        attackers: [Force(empire: ann, fleets: 11)])
  run: decide(battle)
  answers:
    - bob.terms: {tech: Developed}
      refused: "Leave room for the gap in tech: choose Beginning or Early."
    - bob.terms: {tech: Early, map_size: medium, other_settings: No random events.}
    - host.winner: cat
      refused: Choose bob or ann.
    - host.winner: bob
  expect: bob
  told:
    everyone:
      - "Tech: bob Early, ann Advanced; other major races at tech 1. Mod: UDM3. Map: medium."
      - "Defender's settings: No random events."

- name: The map is small unless the defender says so, and the settings stay in view
  players: [ann, bob, cat]
  given: *scene
  run: decide(battle)
  answers: [bob.terms: {tech: Beginning}]
  sees:
    everyone:
      Battle settings:
        "Tech: bob Beginning, ann Expanded; other major races at tech 1. Mod: UDM3. Map: small."
  asked: {host: winner}

- name: A group that finds Vanilla steadier plays Vanilla
  players: [ann, bob, cat]
  set: {udm3_is_steadier: no}
  given: *scene
  run: mod_for(battle)
  expect: vanilla

- name: A battle with the Ferengi in it is played in Vanilla
  players: [ann, bob, cat]
  given: [*scene, "ann.faction = ferengi\ncat.faction = dominion"]
  run: mod_for(battle)
  expect: vanilla

- name: For Dominion against Ferengi the defender chooses the stand-in
  players: [ann, bob, cat]
  given: [*scene, "ann.faction = ferengi\nbob.faction = dominion\ncat.faction = klingons"]
  run: mod_for(battle)
  answers: [bob.version: udm_stand_in]
  expect: udm_stand_in

- name: The Cardassians count as the Dominion when one player runs both
  players: [ann, bob, cat]
  given: [*scene, "ann.faction = cardassians\nbob.faction = ferengi\ncat.faction = klingons"]
  run: mod_for(battle)
  answers: [bob.version: vanilla_stand_in]
  expect: vanilla_stand_in

- name: The Cardassians need no stand-in when the Dominion has its own player
  players: [ann, bob, cat]
  given: [*scene, "ann.faction = cardassians\nbob.faction = ferengi\ncat.faction = dominion"]
  run: mod_for(battle)
  expect: vanilla

# These use 1dRPS, so that each station's roll is one number.

- name: A whole round, with a player at every station
  set: {dice_method: 1dRPS}
  players: [ann, bob, cy, di, ed, flo]
  given: |
    for place in 1..6:
        ready([osei, tavek, lindqvist, zhel, reyes, korva][place], players[place])
  run: battle_scene()
  # Both commanders; our engineer, Ops, sensors and Conn; their sensors; our shot and theirs.
  dice: [0, 0, 0, 0, 0, 0, 0, -1, 1]
  answers:
    - host.class: sabre
    - host.name: "  "
      refused: A ship needs a name
    - host.name: Kestrel
    - host.engagement: {enemies: {}}
      refused: A battle needs an enemy
    - host.engagement: {enemies: {galor: 1}, distance: 10}
    - ann.station: command
    - bob.station: command
      refused: Captain Osei is at that station already
    - bob.station: sensors
    - cy.station: engineering
    - di.station: ops
    - ed.station: conn
    - flo.station: tactical
    - host.ruling: nothing
    - ann.plan: defence_plan
    - bob.scan: [Galor]
    - cy.boost: yes
    - di.reroute: to_weapons
    - ed.manoeuvre: evade
    - host.manoeuvre: hold_course
    - flo.volleys: [{target: Galor, weapon: phasers, shots: 5}]
      refused: can fire at most 4
    - flo.volleys: [{target: Galor, weapon: phasers, shots: 4}]
    - host.volleys: [{target: Kestrel, weapon: disruptor_banks, shots: 3}]
      refused: That takes 6 Power, and Galor has 5
    - host.volleys: [{target: Kestrel, weapon: disruptor_banks, shots: 2}]
  asked: {host: ruling}
  told:
    everyone:
      - "Captain Osei: Great. The plan works."
      - "Chief Lindqvist: Great. Power is 5."
      - "Shots at Galor are at +1."
      - "Ensign Reyes: Superb evasive action."
      - "phasers x4 at Galor, Good unopposed (minimum Poor). A hit of degree 3."
      - "Superb against Superb (minimum Great). A miss."
  state: {crew_ship.power: 0, ed.character.used: {Operations: yes}}
  sees:
    ann:
      Ships: ["Kestrel: shields at 100%, no damage", "Galor: distance 10, shields at 30%, no damage"]

- name: Two sensor locks are each rolled a level lower
  set: {dice_method: 1dRPS}
  given: |
    crew_ship = launch("Kestrel", sabre)
    enemy_ships = [launch("Galor", galor, 10) for each in 1..2]
    standing_orders(crew_ship)
  run: lock_sensors(crew_ship)
  dice: [0, 1]
  state: {values(crew_ship.locks): [-1, 0]}

- name: Firing at two ships divides Tactical's attention, and being outnumbered costs the Conn nothing
  set: {dice_method: 1dRPS}
  given: |
    crew_ship = launch("Kestrel", sabre)
    enemy_ships = [launch("Galor", galor, 8) for each in 1..2]
    crew_ship.manoeuvre = evade
    crew_ship.volleys = [Volley(enemy, photon_torpedoes) for enemy in enemy_ships]
  run: |
    steer(crew_ship)
    exchange_fire(ships_in_action())
  dice: [0, 0, -1]
  state: {crew_ship.evasion: Fair}
  told: {host: ["at Galor, Mediocre unopposed", "at Galor 2, Poor unopposed (minimum Poor). A hit of degree 0."]}

- name: A shot that beats the evasion still has to meet the minimum
  set: {dice_method: 1dRPS}
  given: |
    crew_ship = launch("Kestrel", sabre)
    crew_ship.evasion = Poor
    let enemy = launch("Vetar", galor, 10)
  run: fire(enemy, Volley(crew_ship, disruptor_banks, 2))
  dice: [0]
  expect: []
  state: {enemy.power: 1}

- name: A lock and a plan of attack both help a spread, and its degree counts from the evasion
  set: {dice_method: 1dRPS}
  given: |
    let ours = launch("Kestrel", sabre)
    let enemy = launch("Vetar", galor, 8)
    ours.locks[enemy] = 2
    ours.plan = attack_plan
    enemy.evasion = Great
  run: first(fire(ours, Volley(enemy, photon_torpedoes, 3))).hits
  dice: [0]
  expect: 2

- name: Tactical can aim for a round, and cannot fire out of range
  given: |
    crew_ship = launch("Kestrel", sabre)
    let enemy = launch("Vetar", galor, 40)
    enemy_ships = [enemy]
  run: |
    ask_volleys(crew_ship)
    exchange_fire(ships_in_action())
    give minimum_for(crew_ship, photon_torpedoes, enemy)
  answers:
    - host.volleys: [{target: Vetar, weapon: phasers}]
      refused: The phasers cannot reach so far
    - host.volleys: []
    - host.aim_at: Vetar
  expect: Mediocre

- name: A hit spoils a ship's aim
  set: {dice_method: 1dRPS}
  given: |
    crew_ship = launch("Kestrel", sabre)
    let enemy = launch("Vetar", galor, 10)
    enemy_ships = [enemy]
    enemy.aiming_at = crew_ship
    crew_ship.volleys = [Volley(enemy, phasers)]
  run: exchange_fire(ships_in_action())
  dice: [0]
  state: {enemy.aimed_at: nothing}

- name: Tied commanders gain nothing, a failed boost wastes Power, and a failed reroute does nothing
  set: {dice_method: 1dRPS}
  given: |
    crew_ship = launch("Kestrel", sabre)
    enemy_ships = [launch("Raider", sabre, 10)]
    crew_ship.plan = attack_plan
    crew_ship.boosting = yes
    crew_ship.reroute = to_shields
  run: work_stations(ships_in_action())
  dice: [0, 0, 0, -1]
  state: {crew_ship.plan: nothing, crew_ship.power: 2, crew_ship.reroute: nothing}

- name: Power sent to the shields raises their rating
  given: |
    let ship = launch("Kestrel", sabre)
    ship.reroute = to_shields
  run: strike_ship(ship, 1, 5, 1)
  state: {ship.shield_track: [scratch]}

- name: The crew's ship moves against every enemy, and an enemy moves alone
  given: |
    crew_ship = launch("Kestrel", sabre)
    enemy_ships = [launch("Galor", galor, distance) for distance in [3, 20]]
    crew_ship.manoeuvre = close_in
    enemy_ships[2].manoeuvre = pull_away
  run: |
    for ship in ships_in_action():
        steer(ship)
    give [enemy.distance for enemy in enemy_ships]
  expect: [0, 20]

- name: Damage hampers a station, drains Power, or leaves the station with nothing to do
  set: {dice_method: 1dRPS}
  given: |
    crew_ship = launch("Kestrel", sabre)
    enemy_ships = [launch("Vetar", galor, 10)]
    crew_ship.tracks[weapons] = [very_hurt]
    crew_ship.tracks[warp_core] = [hurt]
    crew_ship.tracks[engines] = [incapacitated]
    crew_ship.tracks[System.sensors] = [incapacitated]
    standing_orders(crew_ship)
  run: station_roll(crew_ship, Station.tactical)
  dice: [0]
  expect: Poor
  state: {crew_ship.power: 2, crew_ship.scanning: [], "is_asked(crew_ship, conn)": no}

- name: A player in command answers for the stations that nobody holds
  players: [ann]
  given: |
    let ship = launch("Kestrel", sabre)
    ship.officers[command] = ready(osei, ann)
  run: voice(ship, conn)
  expect: ann

- name: The Narrator can have a say at every station
  set: {ask_every_station: yes}
  run: is_asked(launch("Vetar", galor), Station.ops)
  expect: yes

- name: The Narrator can move a ship, lower its shields and stop the battle
  given: let enemy = launch("Vetar", galor, 10)
  run: battle(launch("Kestrel", sabre), [enemy])
  answers:
    - host.ruling: change_distance
    - host.ship: Vetar
    - host.distance: 2
    - host.ruling: change_shields
    - host.ship: Vetar
    - host.ruling: stop_battle
  state: {ship_status(enemy): "Vetar: distance 2, shields down, no damage", enemy_ships: []}

- name: A battle ends when the last enemy is crippled
  set: {dice_method: 1dRPS}
  given: |
    let enemy = launch("Vetar", galor, 1)
    enemy.shields_raised = no
  run: battle(launch("Kestrel", sabre), [enemy])
  dice: [0, 0, 1, 0, 1, 4]
  answers:
    - host.ruling: nothing
    - host.manoeuvre: hold_course
    - host.manoeuvre: hold_course
    - host.volleys: [{target: Vetar, weapon: phasers}]
    - host.volleys: []
    - host.aim_at: nothing
  told: {host: ["Vetar: warp core knocked out.", "Still in action: Kestrel."]}

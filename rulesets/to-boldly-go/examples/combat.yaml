# Most of these use 1dRPS, so that each fighter's roll is one number, in the order that they joined.

- name: Each range has its minimum, and aiming lowers it by one
  run: "[minimum_to_hit(range) for range in every Range] + [minimum_to_hit(long, yes)]"
  expect: [Poor, Mediocre, Fair, Good, Great, Fair]
- name: Unopposed, the degree counts from the minimum, which may be equalled
  run: "[hit_degree(Great, Fair), hit_degree(Fair, Fair), hit_degree(Mediocre, Fair)]"
  expect: [2, 0, nothing]
- name: Opposed, the degree counts from the defence, which must be exceeded
  run: "[hit_degree(Good, Fair, Poor), hit_degree(Good, Fair, Good)]"
  expect: [3, nothing]
- name: The higher roller misses if he is under the minimum
  run: hit_degree(Fair, Good, Terrible)
  expect: nothing

- name: In an exchange of fire, the higher result hits
  set: {dice_method: 1dRPS}
  given: |
    let ours = join_fight(ready(guard), crew)
    let theirs = join_fight(ready(soldier), opposition, medium)
    ours.order = Order(attack, theirs.character, phaser)
    theirs.order = Order(attack, ours.character, disruptor)
  run: resolve_round()
  dice: [1, 0]
  state: {theirs.character.wounds: [very_hurt], ours.character.wounds: []}

- name: A tie is a miss at range
  set: {dice_method: 1dRPS}
  given: |
    let ours = join_fight(ready(guard), crew)
    let theirs = join_fight(ready(soldier), opposition, medium)
    ours.order = Order(attack, theirs.character, phaser)
    theirs.order = Order(attack, ours.character, disruptor)
  run: resolve_round()
  dice: [1, 1]
  told: {host: ["Good against Good (minimum Fair). A miss."]}

- name: A tie is a stand-off in melee
  set: {dice_method: 1dRPS}
  given: |
    let ours = join_fight(ready(guard), crew)
    let theirs = join_fight(ready(soldier), opposition)
    ours.order = Order(attack, theirs.character)
    theirs.order = Order(attack, ours.character)
  run: resolve_round()
  dice: [0, 0]
  told: {host: [A stand-off.]}
  state: {theirs.character.wounds: [], ours.character.wounds: []}

- name: Bare hands are at -1 against a melee weapon, but not against fists or a phaser
  given: |
    let ours = join_fight(ready(guard), crew)
    let theirs = join_fight(ready(warrior), opposition)
    ours.order = Order(attack, theirs.character)
  run: |
    let results: list of Level = []
    for weapon in [batleth, bare_hands, phaser]:
        theirs.order = Order(attack, ours.character, weapon)
        results += [combat_result(ours, theirs)]
    give results
  expect: [Mediocre, Fair, Fair]

- name: One against three is at -2, is hit by each who beats him, and hits only his target
  set: {dice_method: 1dRPS}
  given: |
    let lone = join_fight(ready(guard), crew)
    let gang = [join_fight(ready(ruffian), opposition) for each in 1..3]
    lone.order = Order(attack, gang[1].character)
    for each in gang:
        each.order = Order(attack, lone.character)
  run: resolve_round()
  dice: [1, -1, 1, 1]
  state:
    lone.character.wounds: [scratch, scratch]
    "[each.character.wounds for each in gang]": [[scratch], [], []]

- name: He hits one foe even when he beats them all
  set: {dice_method: 1dRPS}
  given: |
    let lone = join_fight(ready(korva), crew)
    let gang = [join_fight(ready(ruffian), opposition) for each in 1..2]
    lone.order = Order(attack, gang[2].character, batleth)
    for each in gang:
        each.order = Order(attack, lone.character)
  run: resolve_round()
  dice: [0, 0, 0]
  state:
    "[each.character.wounds for each in gang]": [[], [incapacitated]]

- name: A defensive stance is +1, or +2 with a chair or a weapon to block with
  given: |
    let ours = join_fight(ready(guard), crew)
    let theirs = join_fight(ready(ruffian), opposition)
    ours.order = Order(defend)
    theirs.order = Order(attack, ours.character)
  run: |
    let armed = combat_result(ours, theirs)
    ours.disarmed = yes
    let empty_handed = combat_result(ours, theirs)
    ours.has_chair = yes
    give [empty_handed, combat_result(ours, theirs), armed]
  expect: [Good, Great, Great]

- name: A defensive stance deals no damage
  set: {dice_method: 1dRPS}
  players: [ann]
  given: |
    let ours = join_fight(ready(korva, ann), crew)
    let theirs = join_fight(ready(ruffian), opposition)
  run: |
    take_orders()
    resolve_round()
  dice: [1, -1]
  answers:
    - ann.action: defend
    - host.action: attack
    - host.force: lethal
  state: {theirs.character.wounds: [], ours.character.used: {"Bat'leth": yes}}

- name: A blade cannot oppose a shot from further off
  given: |
    let ours = join_fight(ready(guard), crew)
    let theirs = join_fight(ready(warrior), opposition, short)
    ours.order = Order(attack, theirs.character, phaser)
    theirs.order = Order(attack, ours.character, batleth)
  run: defence_against(ours, theirs)
  expect: nothing

- name: A defensive stance defends at any range
  given: |
    let ours = join_fight(ready(guard), crew)
    let theirs = join_fight(ready(warrior), opposition)
    ours.order = Order(attack, theirs.character, phaser)
    theirs.order = Order(defend, weapon: batleth)
  run: |
    let defences: list of (Level or nothing) = []
    for range in every Range:
        set_range(ours, theirs, range)
        defences += [defence_against(ours, theirs)]
    give defences
  expect: [Superb, Superb, Superb, Superb, Superb]

- name: Dodging a beam is at -2, or -1 in partial cover, or 0 in total cover
  given: let ours = join_fight(ready(guard), crew)
  run: |
    let results = [dodge_result(ours, knife)]
    for cover in every Cover:
        ours.cover = cover
        results += [dodge_result(ours, phaser)]
    give results
  expect: [Fair, Poor, Mediocre, Fair]

- name: A dodger is no worse off for being outnumbered, and escapes on a tie
  set: {dice_method: 1dRPS}
  given: |
    let lone = join_fight(ready(guard), crew)
    lone.order = Order(dodge)
    for each in 1..3:
        let foe = join_fight(ready(ruffian), opposition)
        foe.order = Order(attack, lone.character)
  run: resolve_round()
  dice: [0, 1, 1, 1]
  told: {host: ["Fair against Fair (minimum Poor). A miss."]}
  state: {lone.character.wounds: []}

- name: Aiming lowers the minimum once, however long it goes on
  set: {dice_method: 1dRPS}
  players: [ann]
  given: |
    let sniper = join_fight(ready(reyes, ann), crew)
    let mark = join_fight(ready(warrior), opposition, extreme)
  run: |
    for each in 1..3:
        sniper.order = ask_order(sniper)
        resolve_round()
  dice: [0, 0, 0, 0]
  answers:
    - ann.action: aim
    - ann.action: aim
    - ann.action: attack
    - ann.force: heavy_stun
  told: {ann: ["Good against Poor (minimum Good). A hit of degree 3."]}
  state: {mark.character.stuns: [incapacitated], sniper.aiming_at: nothing}

- name: Someone who is aiming has no defence, and a hit spoils the aim
  set: {dice_method: 1dRPS}
  given: |
    let sniper = join_fight(ready(reyes), crew)
    let theirs = join_fight(ready(soldier), opposition, medium)
    sniper.order = Order(aim, theirs.character, phaser_rifle)
    theirs.order = Order(attack, sniper.character, disruptor)
  run: resolve_round()
  dice: [0]
  state: {sniper.aiming_at: nothing, sniper.character.wounds: [very_hurt]}

- name: A dropped weapon is recovered if the free attack is dodged
  set: {dice_method: 1dRPS}
  players: [ann]
  given: |
    let ours = join_fight(ready(korva, ann), crew)
    join_fight(ready(ruffian), opposition)
    ours.disarmed = yes
  run: |
    take_orders()
    resolve_round()
  dice: [0, 0]
  answers:
    - ann.pick_up: yes
    - host.action: attack
    - host.force: lethal
  state: {in_hand(ours): batleth}

- name: It stays on the ground if the free attack hits
  set: {dice_method: 1dRPS}
  given: |
    let ours = join_fight(ready(korva), crew)
    let theirs = join_fight(ready(ruffian), opposition)
    ours.disarmed = yes
    ours.order = Order(recover)
    theirs.order = Order(attack, ours.character)
  run: resolve_round()
  dice: [-1, 1]
  state: {in_hand(ours): bare_hands}

- name: An impossible action is not offered, and a charge closes the range
  set: {dice_method: 1dRPS}
  players: [ann]
  given: |
    let ours = join_fight(ready(korva, ann), crew)
    let theirs = join_fight(ready(ruffian), opposition, short)
  run: |
    ours.order = ask_order(ours)
    resolve_round()
    ours.order = ask_order(ours)
  dice: [0, 0]
  answers:
    - ann.action: attack
      refused: not one of the options
    - ann.action: aim
      refused: not one of the options
    - ann.action: charge
    - ann.action: charge
      refused: not one of the options
    - ann.action: brawl
    - ann.force: knockout
  state: {"theirs.ranges[ours]": point_blank, ours.order.weapon: bare_hands, ours.order.force: knockout}

- name: A disruptor has no stun setting to ask about
  given: |
    let theirs = join_fight(ready(soldier), opposition)
    join_fight(ready(osei), crew)
    join_fight(ready(guard), crew)
  run: theirs.order = ask_order(theirs)
  answers:
    - host.action: attack
    - host.target: Security guard
  state: {theirs.order.force: lethal, theirs.order.target.name: Security guard}

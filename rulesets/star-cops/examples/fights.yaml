- name: A fist that wins a round by 4 does 2
  run: exchange(9, unarmed, 14, unarmed)
  dice: [6, 3]
  expect: {total: 18, dealt: 2, taken: 0}

- name: The margin is multiplied by the weapon
  run: "{w: damage(4, w) for w in every Weapon}"
  expect: {unarmed: 2, knife: 4, sword: 8, pistol: 12, laser: 16, torch: 4}

- name: Half a point rounds up
  run: "[damage(0, unarmed), damage(1, unarmed), damage(3, unarmed)]"
  expect: [0, 1, 2]

- name: A setting rounds it down
  set: {round_damage_up: no}
  run: damage(3, unarmed)
  expect: 1

- name: A tie does nothing, and the winner's weapon is the one that counts
  run: fight(6, 10, knife, 14, 5, sword)
  dice: [3, 4, 2, 3, 6, 6]
  expect: 6

- name: Health stops at 0
  run: fight(2, 5, unarmed, 14, 5, laser)
  dice: [1, 1]
  expect: 0

- name: The torch lifts Physical 10 to 11
  run: exchange(10, torch, 12, unarmed)
  dice: [1, 1]
  expect: {total: 13, dealt: 1, taken: 0}

- name: The torch adds nothing to health and is no use at range
  given: kit = [Item.torch]
  run: starting_health()
  expect: 2
  state: {best_weapon(no): torch, best_weapon(yes): unarmed}

- name: The best weapon for the range is used
  given: kit = [Item.torch, Item.knife, sabre, cutter]
  run: "[best_weapon(no), best_weapon(yes)]"
  expect: [sword, laser]

- name: Every weapon adds to the officer's roll
  run: "{w: exchange(5, w, 12, laser).total for w in every Weapon}"
  dice: [3, 4,  3, 4,  3, 4,  3, 4,  3, 4,  3, 4]
  expect: {unarmed: 12, knife: 13, sword: 14, pistol: 14, laser: 15, torch: 13}

- name: The torch counts once in a fight, whether it is swung or only carried
  players: [you]
  given: |
    ratings[physical] = 5
    health = 9
    let bout = Fight(foe: "A thief", score: 10, health: 1, won: Paragraph[1])
  run: |
    kit = [Item.torch]
    play_fight(bout)
    gain(Item.knife)
    play_fight(bout)
  dice: [3, 3, 3, 3]
  told:
    you:
      - "Physical 6, health 9, large torch"
      - "12 against 10"
      - "Physical 7, health 9, large knife"
      - "13 against 10"

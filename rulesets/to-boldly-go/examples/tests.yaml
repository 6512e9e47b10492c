- name: A test takes the specialty, divided attention and the Narrator's modifier
  players: [ann]
  given: let pilot = ready(reyes, ann)
  run: test_scene()
  dice: [1, 1, 0, 0]
  answers:
    - host.character: Ensign Reyes
    - host.trait: Operations
    - host.job: sensors
    - host.difficulty: Good
    - host.circumstances: {actions: 2, modifier: 4}
      refused: "3"
    - host.circumstances: {actions: 2, modifier: 1}
  told: {ann: ["Operations: Sensors at Fair and gets Great", a success of degree 1]}
  state: {pilot.used: {Operations: yes}}

- name: The Narrator can name any skill but a banned one
  players: [ann]
  given: let captain = ready(osei, ann)
  run: test_scene()
  dice: [0, 0, 0, 0]
  answers:
    - host.character: Captain Osei
    - host.trait: Another skill
    - host.skill: Command
      refused: rolled with Presence
    - host.skill: Tongo
    - host.difficulty: Fair
    - host.circumstances: {}
  told: {ann: [rolls Tongo at Poor, a failure by 2]}
  state: {captain.used: {Tongo: no}}

- name: The higher result wins an opposed test
  players: [ann, bob]
  given: |
    ready(osei, ann)
    ready(korva, bob)
  run: opposed_scene()
  dice: [0, 0, 0, 0, 1, 0, 0, 0]
  answers:
    - host.character: Captain Osei
    - host.trait: Fitness
    - host.circumstances: {}
    - host.rival: Lieutenant Korva
    - host.trait: Fitness
    - host.circumstances: {}
  told: {everyone: [Lieutenant Korva wins by 3]}

- name: A rival from outside the cast needs only a level
  players: [ann]
  given: ready(zhel, ann)
  run: opposed_scene()
  dice: [0, 0, 0, 0, 0, 0, 0, 0]
  answers:
    - host.character: Lieutenant Zhel
    - host.trait: Haggling
    - host.circumstances: {}
    - host.level: Good
  told: {ann: [Lieutenant Zhel wins by 1]}

- name: Outside combat, equalling a rival succeeds
  players: [ann, bob]
  given: |
    let one = ready(guard, ann)
    let other = ready(guard, bob)
  run: opposed_test(Contender(one, "Tongo"), Contender(other, "Tongo")) == one
  dice: [1, 0, 0, 0, 0, 0, 0, 1]
  expect: yes
  state: {one.used: {Tongo: yes}, other.used: {Tongo: no}}
  told: {everyone: [Security guard succeeds]}

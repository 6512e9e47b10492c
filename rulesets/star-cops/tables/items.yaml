table: Item
entries:
  laptop:
    title: Laptop
    starting: yes
    use: Computing +1
    bonus: {computing: 1}
  medical_kit:
    title: Medical kit
    starting: yes
    use: Medical +2 (without it you still have basic first aid)
    bonus: {medical: 2}
  tool_kit:
    title: Tool kit
    starting: yes
    use: Engineering +2
    bonus: {engineering: 2}
  space_suit:
    title: Space suit
    starting: yes
    use: no bonus, but it fits you and has a thruster pack
  torch:
    title: Large torch
    starting: yes
    use: light, Physical +1, and twice the damage of a fist
    weapon: torch
  forensic_kit:
    title: Forensic kit
    starting: yes
    use: Forensics +3, and tests that cannot be done by eye
    bonus: {forensics: 3}

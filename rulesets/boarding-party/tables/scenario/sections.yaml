table: Section
entries:
  # Sensitive sections, which do not count against the superstructure.
  bridge:
    title: Bridge
    neighbours: [security, tube]
    x: 0
    y: 0
    sensitive: yes
    objective: yes
    conditions: [defensible]
  computer_core:
    title: Computer core
    neighbours: [corridor, mess, tube]
    x: 2
    y: 1
    sensitive: yes
    objective: yes
    prize: the fleet codes
    system: sensors
  engineering:
    title: Engineering
    neighbours: [corridor, auxiliary, tube]
    x: 4
    y: 0
    space: hall
    sensitive: yes
    objective: yes
    system: main_power
    conditions: [defensible]
  security:
    title: Security
    neighbours: [bridge, corridor, quarters]
    x: 0
    y: 2
    sensitive: yes
    system: communications
    conditions: [defensible]
  auxiliary:
    title: Auxiliary engineering
    neighbours: [engineering, cargo]
    x: 4
    y: 2
    sensitive: yes
    system: gravity

  # Ordinary sections: five, for a superstructure of 10.
  quarters:
    title: Crew quarters
    neighbours: [security, corridor]
    x: 0
    y: 3
    landing: yes
  mess:
    title: Mess hall
    neighbours: [computer_core, cargo]
    x: 3
    y: 2
    landing: yes
  cargo:
    title: Cargo bay
    neighbours: [corridor, mess, auxiliary]
    x: 3
    y: 3
    space: hall
    landing: yes
  corridor:
    title: Main corridor
    neighbours: [security, computer_core, engineering, quarters, cargo]
    x: 1.5
    y: 2
  tube:
    title: Jefferies tube
    neighbours: [bridge, computer_core, engineering]
    x: 2
    y: 0
    space: crawlway

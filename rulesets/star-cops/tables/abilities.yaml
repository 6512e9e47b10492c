table: Ability
# House value: every minimum is 1. Write `minimum:` in an entry to change one.
entries:
  physical: {title: Physical, covers: "strength, stamina and fighting hand to hand"}
  reflexes: {title: Reflexes, covers: "speed, a steady hand, shooting and throwing"}
  computing: {title: Computing, covers: getting answers out of computers, profession: yes}
  engineering: {title: Engineering, covers: the machinery that keeps people alive, profession: yes}
  medical: {title: Medical, covers: "diagnosis, drugs and patching yourself up", profession: yes}
  piloting: {title: Piloting, covers: anything from a shuttle to a thruster pack, profession: yes}
  charm: {title: Charm, covers: "coaxing, bluffing and leaning on people"}
  forensics: {title: Forensics, covers: "prints, traces and what they mean"}
  law: {title: Law, covers: "what counts as a crime, and what you may do about it"}
  perception: {title: Perception, covers: noticing things}

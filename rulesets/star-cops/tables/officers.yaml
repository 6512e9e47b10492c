table: Officer
# Each is built on 32 points, the average roll.
entries:
  okafor:
    title: Dr Ada Okafor, once a police surgeon
    ratings: {physical: 4, reflexes: 4, computing: 3, engineering: 2, medical: 6,
              piloting: 2, charm: 6, forensics: 5, law: 4, perception: 6}
    kit: [medical_kit, forensic_kit, torch]
  lindqvist:
    title: Nils Lindqvist, once an orbital rigger
    ratings: {physical: 7, reflexes: 6, computing: 2, engineering: 7, medical: 2,
              piloting: 6, charm: 3, forensics: 2, law: 2, perception: 5}
    kit: [tool_kit, space_suit, torch]
  rao:
    title: Meera Rao, once a fraud investigator
    ratings: {physical: 3, reflexes: 5, computing: 7, engineering: 2, medical: 2,
              piloting: 3, charm: 5, forensics: 3, law: 7, perception: 5}
    kit: [laptop, forensic_kit, space_suit]

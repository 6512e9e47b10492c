entries:
  Fitness: {covers: "strength, speed and stamina"}
  Coordination: {covers: "agility, deft hands, a quick draw and getting out of the line of fire"}
  Intellect: {covers: "reasoning, noticing, and any work of the mind that no skill covers"}
  Empathy: {covers: "rapport, influence, encouragement and social occasions"}
  Presence: {covers: "command, courage and intimidation; too much of it can hamper a counsellor"}
  Psi: {covers: "every psionic power; always Terrible in those who have none"}

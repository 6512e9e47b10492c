entries:
  Art: {covers: "music, painting, cookery or the like"}
  Combat: {covers: "all fighting hand to hand; for one style or weapon, give the skill its own name"}
  Engineering: {covers: mending and improving machines}
  Language: {covers: "one tongue, or a gift for many"}
  Medicine: {covers: "diagnosis, first aid and cures"}
  Operations: {covers: "working consoles and instruments; most officers are Fair or better in their own job"}
  Phasers: {covers: every ranged weapon}
  Science: {covers: "broad learning, with a field of your own"}
  Tactics: {covers: "leading a squad, a ship or a fleet in battle"}

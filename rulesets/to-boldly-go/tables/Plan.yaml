entries:
  attack_plan: {title: Attack (helps our shots)}
  defence_plan: {title: Defence (helps our evasion)}

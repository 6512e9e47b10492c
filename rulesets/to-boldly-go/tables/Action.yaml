entries:
  attack: {title: Attack}
  brawl: {title: Brawl with bare hands}
  defend: {title: Defensive stance}
  dodge: {title: Dodge, dodges: yes}
  aim: {title: Aim a rifle}
  charge: {title: Charge (dodge and close in), dodges: yes}
  recover: {title: Recover a weapon, dodges: yes}

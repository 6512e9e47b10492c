entries:
  change_range: {title: Range, apply: rule_on_range()}
  change_cover: {title: Cover, apply: rule_on_cover()}
  change_modifier: {title: Modifier, apply: rule_on_modifier()}
  give_chair: {title: Something to block with, apply: rule_on_chair()}
  disarm: {title: Disarm, apply: rule_on_disarming()}
  change_weapon: {title: Another weapon, apply: rule_on_weapon()}
  stop_fight: {title: End the fight}

entries:
  change_distance: {title: Distance, apply: rule_on_distance()}
  change_shields: {title: Lower or raise shields, apply: rule_on_shields()}
  stop_battle: {title: End the battle}

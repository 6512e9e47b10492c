entries:
  to_weapons: {title: Weapon strength}
  to_shields: {title: Shield rating}
  to_sensors: {title: Sensor lock}
  to_engines: {title: Evasion}

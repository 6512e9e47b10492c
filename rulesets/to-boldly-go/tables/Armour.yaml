# House values.
entries:
  no_armour: {title: no armour, protection: 0}
  light_armour: {title: light armour, protection: 1}
  heavy_armour: {title: heavy armour, protection: 2}

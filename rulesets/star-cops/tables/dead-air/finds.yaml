table: Item
# What can be found in Dead Air.
entries:
  tea_bulb: {title: Belov's tea bulb}
  pass_key: {title: Director's pass key}
  cartridge: {title: Heavy cartridge}
  knife: {title: Beet knife, weapon: knife}
  sabre: {title: Cavalry sabre, weapon: sword}
  cutter: {title: Cutting laser, weapon: laser}

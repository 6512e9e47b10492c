entries:
  lethal: {title: Full force}
  light_stun: {title: Light Stun, cap: hurt}
  medium_stun: {title: Medium Stun, cap: very_hurt}
  heavy_stun: {title: Heavy Stun, cap: incapacitated}
  knockout: {title: Only to stun, cap: incapacitated}

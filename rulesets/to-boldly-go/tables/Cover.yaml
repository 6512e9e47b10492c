entries:
  no_cover: {title: no cover, dodge_modifier: -2}
  partial_cover: {title: partial cover, dodge_modifier: -1}
  total_cover: {title: total cover, dodge_modifier: 0}

# House values: the source lists a table of race modifiers, but it is lost.
table: Race
entries:
  human: {title: Human}
  andorian: {title: Andorian, hth: 5}
  vulcan: {title: Vulcan, hth: 5}
  klingon: {title: Klingon, hth: 10}
  romulan: {title: Romulan, modern: 5}
  orion: {title: Orion, fires_in_melee: yes}
  gorn: {title: Gorn, modern: -10, hth: 15}

table: Region
entries:
  upper_federation: {title: Upper Federation, bonus: 5, home_of: federation}
  lower_federation: {title: Lower Federation, bonus: 7, home_of: federation}
  outer_federation: {title: Outer Federation, bonus: 4}
  breen_confederacy: {title: Breen Confederacy, bonus: 3, home_of: dominion}
  cardassian_union: {title: Cardassian Union, bonus: 2, home_of: cardassians}
  ferengi_alliance: {title: Ferengi Alliance, bonus: 5, home_of: ferengi}
  klingon_empire: {title: Klingon Empire, bonus: 3, home_of: klingons}
  romulan_star_empire: {title: Romulan Star Empire, bonus: 3, home_of: romulans}
  independent_worlds: {title: Independent Worlds, bonus: 2}

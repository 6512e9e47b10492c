# House values, all of them: the campaign's own map is lost, so this one is new.
# x runs to the right and y runs down. Drawn as straight lines, no two borders cross.
table: Territory
entries:
  # Upper Federation
  Benzar:
    region: upper_federation
    neighbours: [Nelvana, Vulcan]
    x: 80
    y: 16
  Tellar:
    region: upper_federation
    neighbours: [Andoria, Clarus, Wolf 359]
    x: 53
    y: 24
  Andoria:
    region: upper_federation
    neighbours: [Nausicaa, Sol, Tellar, Vulcan]
    x: 63
    y: 24
  Vulcan:
    region: upper_federation
    neighbours: [Alpha Centauri, Andoria, Benzar, Sol, Unroth]
    x: 74
    y: 25
  Wolf 359:
    region: upper_federation
    neighbours: [Deneva, Sol, Tellar, Volchok]
    x: 59
    y: 33
  Sol:
    region: upper_federation
    neighbours: [Alpha Centauri, Andoria, Rigel, Vulcan, Wolf 359]
    x: 68
    y: 32
    starbase: yes
  Alpha Centauri:
    region: upper_federation
    neighbours: [Coridan, Narendra, Sol, Vulcan]
    x: 80
    y: 34

  # Lower Federation
  Trill:
    region: lower_federation
    neighbours: [Betazed, Deneva, Maxia]
    x: 42
    y: 45
  Deneva:
    region: lower_federation
    neighbours: [Rigel, Risa, Trill, Wolf 359]
    x: 53
    y: 46
  Rigel:
    region: lower_federation
    neighbours: [Bolarus, Coridan, Deneva, Sol]
    x: 63
    y: 46
  Coridan:
    region: lower_federation
    neighbours: [Alpha Centauri, Archanis, Krios, Rigel]
    x: 73
    y: 45
  Betazed:
    region: lower_federation
    neighbours: [Minos Korva, Risa, Trill]
    x: 48
    y: 54
    starbase: yes
  Risa:
    region: lower_federation
    neighbours: [Betazed, Bolarus, Deneva, Pacifica]
    x: 58
    y: 55
  Bolarus:
    region: lower_federation
    neighbours: [Antos, Archanis, Rigel, Risa]
    x: 69
    y: 55
  Archanis:
    region: lower_federation
    neighbours: [Bolarus, Coridan, Sherman, Ty'Gokor]
    x: 79
    y: 55
  Sherman:
    region: lower_federation
    neighbours: [Archanis, Cestus, Rura Penthe]
    x: 84
    y: 63

  # Outer Federation
  Bajor:
    region: outer_federation
    neighbours: [Badlands, Minos Korva, Torros]
    x: 22
    y: 57
    starbase: yes
  Minos Korva:
    region: outer_federation
    neighbours: [Bajor, Betazed, Deneb, Maxia, Setlik]
    x: 34
    y: 57
  Badlands:
    region: outer_federation
    neighbours: [Bajor, Omekla, Setlik]
    x: 19
    y: 65
  Setlik:
    region: outer_federation
    neighbours: [Badlands, Deneb, Minos Korva]
    x: 29
    y: 64
  Deneb:
    region: outer_federation
    neighbours: [Minos Korva, Pacifica, Setlik]
    x: 39
    y: 65
  Pacifica:
    region: outer_federation
    neighbours: [Antos, Deneb, Risa]
    x: 49
    y: 65
  Antos:
    region: outer_federation
    neighbours: [Bolarus, Cestus, Pacifica]
    x: 61
    y: 64
  Cestus:
    region: outer_federation
    neighbours: [Antos, Sherman]
    x: 71
    y: 65

  # Breen Confederacy
  Breen:
    region: breen_confederacy
    neighbours: [Black Cluster, Portas]
    x: 4
    y: 4
    starbase: yes
  Portas:
    region: breen_confederacy
    neighbours: [Breen, Dozaria, Goralis]
    x: 14
    y: 4
  Dozaria:
    region: breen_confederacy
    neighbours: [Goralis, Portas, Tholia]
    x: 26
    y: 3
  Black Cluster:
    region: breen_confederacy
    neighbours: [Breen, Goralis, Rolor Nebula]
    x: 10
    y: 13
  Goralis:
    region: breen_confederacy
    neighbours: [Black Cluster, Dozaria, Hupyria, Portas]
    x: 20
    y: 12
  Rolor Nebula:
    region: breen_confederacy
    neighbours: [Black Cluster, Chin'toka, Irtok]
    x: 5
    y: 21

  # Cardassian Union
  Chin'toka:
    region: cardassian_union
    neighbours: [Cardassia, Rolor Nebula, Torros]
    x: 9
    y: 35
  Cardassia:
    region: cardassian_union
    neighbours: [Chin'toka, Lazon, Torros]
    x: 3
    y: 46
    starbase: yes
  Torros:
    region: cardassian_union
    neighbours: [Bajor, Cardassia, Chin'toka, Lappa]
    x: 15
    y: 44
  Lazon:
    region: cardassian_union
    neighbours: [Cardassia, Omekla]
    x: 9
    y: 54
  Omekla:
    region: cardassian_union
    neighbours: [Badlands, Lazon]
    x: 3
    y: 63

  # Ferengi Alliance
  Hupyria:
    region: ferengi_alliance
    neighbours: [Clarus, Ferenginar, Goralis]
    x: 33
    y: 15
  Dopteria:
    region: ferengi_alliance
    neighbours: [Clarus, Talar]
    x: 43
    y: 14
  Irtok:
    region: ferengi_alliance
    neighbours: [Ferenginar, Rolor Nebula]
    x: 16
    y: 24
  Ferenginar:
    region: ferengi_alliance
    neighbours: [Balosnee, Clarus, Hupyria, Irtok, Lappa]
    x: 28
    y: 24
    starbase: yes
  Clarus:
    region: ferengi_alliance
    neighbours: [Dopteria, Ferenginar, Hupyria, Tellar, Volchok]
    x: 38
    y: 24
  Lappa:
    region: ferengi_alliance
    neighbours: [Balosnee, Ferenginar, Maxia, Torros]
    x: 23
    y: 34
  Balosnee:
    region: ferengi_alliance
    neighbours: [Ferenginar, Lappa, Maxia, Volchok]
    x: 34
    y: 33
  Volchok:
    region: ferengi_alliance
    neighbours: [Balosnee, Clarus, Wolf 359]
    x: 44
    y: 33
  Maxia:
    region: ferengi_alliance
    neighbours: [Balosnee, Lappa, Minos Korva, Trill]
    x: 28
    y: 42

  # Klingon Empire
  Narendra:
    region: klingon_empire
    neighbours: [Alpha Centauri, Khitomer, Krios]
    x: 93
    y: 36
  Khitomer:
    region: klingon_empire
    neighbours: [Carraya, Narendra, Qo'noS]
    x: 104
    y: 35
  Krios:
    region: klingon_empire
    neighbours: [Coridan, Narendra, Qo'noS, Ty'Gokor]
    x: 88
    y: 44
  Qo'noS:
    region: klingon_empire
    neighbours: [Boreth, Khitomer, Krios, Ty'Gokor]
    x: 98
    y: 45
    starbase: yes
  Ty'Gokor:
    region: klingon_empire
    neighbours: [Archanis, Krios, Qo'noS, Rura Penthe]
    x: 94
    y: 54
  Boreth:
    region: klingon_empire
    neighbours: [Qo'noS, Rura Penthe]
    x: 104
    y: 55
  Rura Penthe:
    region: klingon_empire
    neighbours: [Boreth, Sherman, Ty'Gokor]
    x: 99
    y: 64

  # Romulan Star Empire
  Devron:
    region: romulan_star_empire
    neighbours: [Romulus, Yridia]
    x: 78
    y: 4
  Romulus:
    region: romulan_star_empire
    neighbours: [Devron, Nelvana, Remus]
    x: 88
    y: 3
    starbase: yes
  Remus:
    region: romulan_star_empire
    neighbours: [Chaltok, Romulus]
    x: 98
    y: 5
  Nelvana:
    region: romulan_star_empire
    neighbours: [Benzar, Chaltok, Romulus, Unroth]
    x: 93
    y: 14
  Chaltok:
    region: romulan_star_empire
    neighbours: [Carraya, Nelvana, Remus]
    x: 103
    y: 14
  Unroth:
    region: romulan_star_empire
    neighbours: [Carraya, Nelvana, Vulcan]
    x: 88
    y: 23
  Carraya:
    region: romulan_star_empire
    neighbours: [Chaltok, Khitomer, Unroth]
    x: 99
    y: 23

  # Independent Worlds
  Tholia:
    region: independent_worlds
    neighbours: [Dozaria, Tzenketh]
    x: 40
    y: 4
  Tzenketh:
    region: independent_worlds
    neighbours: [Talar, Tholia, Yridia]
    x: 51
    y: 3
  Yridia:
    region: independent_worlds
    neighbours: [Devron, Nausicaa, Talar, Tzenketh]
    x: 63
    y: 3
  Talar:
    region: independent_worlds
    neighbours: [Dopteria, Nausicaa, Tzenketh, Yridia]
    x: 58
    y: 13
    starbase: yes
  Nausicaa:
    region: independent_worlds
    neighbours: [Andoria, Talar, Yridia]
    x: 68
    y: 13

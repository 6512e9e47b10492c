table: Mod
entries:
  udm3: {title: UDM3}
  vanilla: {title: Vanilla}
  vanilla_stand_in: {title: Vanilla with the Dominion playing as the Cardassians}
  udm_stand_in: {title: UDM with the Ferengi playing as the Federation}

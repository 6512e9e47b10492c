# House values: the source gives no scenario. Replace the files of this folder to play your own.
table: Scenario
entries:
  korvath:
    title: The taking of the Korvath
    briefing: >-
      The Klingon scout Korvath lies crippled under the guns of the USS Exeter. Starfleet wants her whole,
      and her relief is on its way.
    superstructure: 10
    objectives_needed: 2
    turns: 4
    contact_chance: 70

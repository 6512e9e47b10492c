format: 1
title: Short war
summary: >-
  The war ends after five turns, or sooner if one empire holds two thirds of the map.
  It spares a group the evenings of mopping up.
changes:
  - Bots play a war of two to the last empire standing
  - Bots play a war of four to the last empire standing
